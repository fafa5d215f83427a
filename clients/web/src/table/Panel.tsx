// What lies on the table besides cards.

import { UNDO_ARROW } from "./art";
import type { Box } from "./layouts/base";
import { boxStyle, classes } from "./Piles";

/** A chain this long is worth a highlight. */
const LONG_CHAIN = 5;

export function Tally({ box, deal, chain }: { box: Box; deal: number; chain: number }) {
  const size = Math.min(box.height / 4.4, box.width / 4.6);
  // A changed key makes a new element, which starts its animation again.
  return (
    <p class="table-tally" style={{ ...boxStyle(box), fontSize: `${Math.max(size, 12)}px` }}>
      <span key={`deal ${deal}`} class={classes("table-deal", deal > 1 && "table-pop")}>
        Deal {deal}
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
}

export function Undo({ box, possible, lit, showKey, press }: UndoProps) {
  return (
    <button
      type="button"
      class={classes("table-undo", lit && "table-undo-lit")}
      style={boxStyle(box)}
      aria-disabled={!possible}
      aria-keyshortcuts="U"
      onClick={(event) => press(event.timeStamp)}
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
