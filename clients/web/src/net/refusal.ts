import type { ErrorCode } from "../generated/protocol";

/** Why something did not happen. The message is written for players. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode | "offline" | "displaced",
    message: string,
  ) {
    super(message);
  }
}

export function offline(): Refusal {
  return new Refusal("offline", "The server cannot be reached. Check your connection.");
}
