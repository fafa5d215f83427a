import { type Signal, signal } from "@preact/signals";

/**
 * A signal that outlives the page: in `localStorage` for the whole browser, whose other tabs see
 * it change, or in `sessionStorage` for this tab. Where storage is blocked it lasts for the page.
 */
export function stored<T>(area: "localStorage" | "sessionStorage", name: string, first: T) {
  const key = `samedeal.${name}`;
  const read = (): T => {
    try {
      return JSON.parse(window[area].getItem(key) ?? "null") ?? first;
    } catch {
      return first;
    }
  };
  const kept: Signal<T> = signal(read());
  kept.subscribe((value) => {
    try {
      window[area].setItem(key, JSON.stringify(value));
    } catch {}
  });
  addEventListener("storage", (event) => {
    if (event.key === key) kept.value = read();
  });
  return kept;
}
