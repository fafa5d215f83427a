import { signal } from "@preact/signals";

export const address = signal(new URL(location.href));

export function navigate(to: string, { replace = false } = {}): void {
  if (new URL(to, location.href).href === location.href) return;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  address.value = new URL(location.href);
}

export function parameter(name: string): string | null {
  return address.value.searchParams.get(name);
}

addEventListener("popstate", () => {
  address.value = new URL(location.href);
});

addEventListener("click", (event) => {
  const anchor = (event.target as Element).closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!anchor || modified || anchor.target || anchor.hasAttribute("download")) return;
  event.preventDefault();
  navigate(anchor.href);
});
