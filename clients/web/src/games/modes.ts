import type { Mode } from "../generated/protocol";

export const MODES: Record<Mode, string> = {
  race: "Race",
  solo: "Solo",
  practice: "Practice",
  ghost: "Ghost race",
  daily: "Daily",
};
