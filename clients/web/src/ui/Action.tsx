import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../net/refusal";
import { notify } from "./Notices";

/** Run one task at a time, and hand the message of a refusal to `tell`. */
export function useTask(tell: (message: string) => void = notify) {
  const [busy, setBusy] = useState(false);
  async function start(task: () => unknown): Promise<void> {
    if (busy) return;
    setBusy(true);
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
    } finally {
      setBusy(false);
    }
  }
  return [busy, start] as const;
}

interface Props {
  act(): unknown;
  class?: string;
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that asks the server for something. */
export function Action({ act, class: kind = "button", label, disabled, children }: Props) {
  const [busy, start] = useTask();
  return (
    <button
      type="button"
      class={kind}
      aria-label={label}
      aria-busy={busy}
      disabled={disabled}
      onClick={() => start(act)}
    >
      {children}
    </button>
  );
}
