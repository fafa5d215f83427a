import { signal } from "@preact/signals";
import type { RoomView } from "../generated/protocol";
import { request } from "../net/link";

/** True between one run and the next, when the old run's result is of no interest. */
export const restarting = signal(false);

/** Start again in a room of one's own. */
export async function restart(): Promise<void> {
  restarting.value = true;
  await request({ type: "start" }).finally(() => (restarting.value = false));
}

export function restartVerb({ mode, typed_seed }: RoomView): string {
  if (mode === "ghost") return "Race again";
  return typed_seed ? "Start over" : "New deal";
}
