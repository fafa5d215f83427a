import { computed } from "@preact/signals";
import { stored } from "../net/stored";
import type { TableOptions } from "../table/Table";

export interface Settings extends TableOptions {
  theme: "system" | "light" | "dark";
}

const DEFAULTS: Settings = {
  theme: "system",
  fourColour: false,
  leftHanded: false,
  sound: false,
  vibration: false,
  showKeys: matchMedia("(pointer: fine)").matches,
};

const chosen = stored<Partial<Settings>>("localStorage", "settings", {});

export const settings = computed((): Settings => ({ ...DEFAULTS, ...chosen.value }));

export function change(changes: Partial<Settings>): void {
  chosen.value = { ...chosen.value, ...changes };
}

settings.subscribe(({ theme }) => {
  document.documentElement.dataset.theme = theme;
});
