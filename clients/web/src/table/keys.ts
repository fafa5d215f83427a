// The keyboard: a pile's key is a tap on it.

import { TURN, UNDO } from "../generated/facts";
import type { Run } from "../run/run";
import type { Hand } from "./hand";
import type { Pointer } from "./pointer";

const PILE_OF: Record<string, string> = { " ": TURN, 0: TURN, z: UNDO, backspace: UNDO };
/** A held key repeats no faster than the eye can follow, and well within the server's limit. */
const REPEAT_MS = 90;

/** Keys belong to a text field or a dialog when there is one, and Space to a focused control. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  const fields = "input, textarea, select, [contenteditable]";
  const owners = key === " " ? `${fields}, button, summary` : fields;
  const owned = target instanceof Element && target.closest(owners) !== null;
  return owned || document.querySelector("dialog[open]") !== null;
}

export function keyListener(
  run: Run,
  hand: Hand,
  pointer: Pointer,
): (event: KeyboardEvent) => void {
  let pressed = { deal: 0, at: 0 };
  return (event) => {
    if (run.over || event.altKey || isTaken(event)) return;
    // Digits go by their place on the keyboard, since Shift and some layouts change what they type.
    const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && key !== "z") return;
    if (key === "escape") {
      hand.cancel();
      pointer.drop();
    }
    const pile = PILE_OF[key] ?? key;
    if (!run.rules.meanings(pile, false).length && !(hand.choice && pile.length === 1)) return;
    event.preventDefault();
    const { deal } = run.position;
    if (event.repeat) {
      const due = event.timeStamp - pressed.at >= REPEAT_MS;
      if (!due || deal !== pressed.deal || (pile !== TURN && pile !== UNDO)) return;
    }
    pressed = { deal, at: event.timeStamp };
    hand.act({ pile, choose: event.shiftKey }, event.timeStamp);
  };
}
