// The server's clock, kept against the page's monotonic one. The device's date is never read.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";

const offset = signal<number | null>(null);

export function now(): number {
  return performance.now() + (offset.value ?? 0);
}

/** The server's date, as YYYY-MM-DD, or null until the server has told the time. */
export function today(): string | null {
  return offset.value === null ? null : new Date(now()).toISOString().slice(0, 10);
}

/**
 * Take a reading that the server made between `asked` and this moment. The clock moves only if
 * the reading proves it wrong, as after a sleep, so a slow answer cannot make it jump.
 */
export function correct(serverAt: number, asked: number): void {
  const least = serverAt - performance.now();
  const most = serverAt - asked;
  const known = offset.peek();
  if (known === null || known < least - 1 || known > most + 1) offset.value = (least + most) / 2;
}

/** Milliseconds since `at`, negative before it. Renders again as each whole second passes. */
export function useSince(at: number): number {
  const since = now() - at;
  const [, tick] = useState(0);
  useEffect(() => {
    const nextSecond = (Math.floor(since / 1000) + 1) * 1000;
    const timer = setTimeout(() => tick((count) => count + 1), nextSecond - (now() - at));
    return () => clearTimeout(timer);
  });
  return since;
}
