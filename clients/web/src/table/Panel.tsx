// What lies on the table besides cards.

import type { Position } from "../rules/base";
import { UNDO_ARROW } from "./art";
import type { Box } from "./layouts/base";
import { boxStyle, classes } from "./markup";

/** A chain this long is worth a highlight. */
const LONG_CHAIN = 5;

export function Tally({ box, position, chain }: { box: Box; position: Position; chain: number }) {
  const { deal, cleared } = position;
  const size = Math.min(box.height / 4.4, box.width / 5.6);
  // A changed key makes a new element, which starts its animation again.
  return (
    <p class="table-tally" style={{ ...boxStyle(box), fontSize: `${Math.max(size, 12)}px` }}>
      <span class="table-deal">
        Deal {deal}
        {deal > 1 && (
          <span key={deal} class="table-news" aria-hidden="true">
            {cleared ? "Cleared!" : "New deal"}
          </span>
        )}
      </span>
      <span class={classes("table-chain", chain >= LONG_CHAIN && "table-chain-long")}>
        Chain{" "}
        <b key={chain} class={classes(chain > 0 && "table-pop")}>
          {chain}
        </b>
      </span>
    </p>
  );
}

interface UndoProps {
  box: Box;
  possible: boolean;
  lit: boolean;
  showKey: boolean;
  press(at: number): void;
  click(event: MouseEvent): void;
}

export function Undo({ box, possible, lit, showKey, press, click }: UndoProps) {
  return (
    <button
      type="button"
      class={classes("table-undo", lit && "table-undo-lit")}
      style={boxStyle(box)}
      aria-disabled={!possible}
      aria-keyshortcuts="U"
      // A browser sends no click for a tap that follows a quick drag, or for a second thumb.
      onPointerDown={(event) => event.button === 0 && press(event.timeStamp)}
      onClick={click}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={UNDO_ARROW} />
      </svg>
      Undo
      {showKey && (
        <span aria-hidden="true">
          <kbd class="table-key">U</kbd>
        </span>
      )}
    </button>
  );
}
