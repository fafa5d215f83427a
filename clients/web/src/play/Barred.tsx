import type { ComponentChildren } from "preact";
import type { Refusal } from "../net/refusal";
import { Interlude, Pending } from "../shell/Interlude";

interface Props {
  refusal: Refusal;
  enter(takeover: boolean): void;
  /** What else a second tab could do. */
  instead?: ComponentChildren;
  /** What else someone who was turned away could do. */
  children?: ComponentChildren;
}

/** Why this tab does not have the seat, and what can be done about it. */
export function Barred({ refusal, enter, instead, children }: Props) {
  if (refusal.code !== "seat_in_use" && refusal.code !== "displaced") {
    return (
      <Pending refusal={refusal} reload={() => enter(false)}>
        {children}
      </Pending>
    );
  }
  return (
    <Interlude
      title={refusal.code === "displaced" ? "Moved to another tab" : "Your seat is in another tab"}
      text="A seat can be played from one tab or device at a time. Your moves come with you."
    >
      <div class="row">
        <button type="button" class="button primary" onClick={() => enter(true)}>
          Play here
        </button>
        {instead}
      </div>
    </Interlude>
  );
}
