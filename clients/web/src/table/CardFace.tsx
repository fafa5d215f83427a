import { UNSEEN } from "../generated/facts";
import type { Card } from "../generated/protocol";
import { BACK_EMBLEM, COURTS, EYES, FACE, RANK_STROKES, ROBE, SUIT_SHAPES } from "./art";
import { cardName } from "./names";
import "./cards.css";

/** Below this an index is too small to read, and is better cut off than shrunk. */
const SMALLEST_INDEX = 0.36;

interface ArtProps {
  card: Card;
  /** The size of the rank and suit along the top, below 1 in a tight fan. */
  index?: number;
  /** Under the index: the court figure or the suit, the suit even on a court card, or nothing. */
  picture?: "full" | "suit" | "none";
}

/** What is printed on a card, for a view box of 100 by 140. */
export function CardArt({ card, index = 1, picture = "full" }: ArtProps) {
  const [rank = "", suit = ""] = card;
  const size = Math.max(index, SMALLEST_INDEX);
  const court = picture === "full" && COURTS[rank];
  const pip = (x: number, y: number, scale: number, paint?: string) => (
    <path class={paint} d={SUIT_SHAPES[suit]} transform={`translate(${x} ${y})scale(${scale})`} />
  );
  return (
    <g class={`card-suit-${suit}`}>
      <path
        class="card-rank"
        d={RANK_STROKES[rank]}
        transform={`translate(${8 + 3.5 * size} ${1 + 9 * size})scale(${size})`}
      />
      {pip(91 - 16 * size, 1 + 24 * size, 0.35 * size)}
      {court ? (
        <>
          <path d={ROBE} />
          <path d={court.ink} />
          <path class="card-skin" d={FACE} />
          <path class="card-eyes" d={EYES} />
          <path d={court.features} />
          <path class="card-gold" d={court.gold} />
          {pip(50, 124, 0.13, "card-skin")}
        </>
      ) : (
        picture !== "none" && pip(50, 91, 0.68)
      )}
    </g>
  );
}

export function BackArt() {
  return (
    <>
      <rect class="card-ground" x="5" y="5" width="90" height="130" rx="6" />
      <rect class="card-frame" x="12" y="12" width="76" height="116" rx="3" />
      <path class="card-emblem" d={BACK_EMBLEM} />
    </>
  );
}

/** One card, as an illustration. An unseen card shows its back. */
export function CardFace({ card, fourColour }: { card: Card; fourColour?: boolean }) {
  return (
    <svg
      class={fourColour ? "card-face card-four-colour" : "card-face"}
      viewBox="0 0 100 140"
      role="img"
      aria-label={cardName(card)}
    >
      <rect class="card-blank" x=".5" y=".5" width="99" height="139" rx="9" />
      {card === UNSEEN ? <BackArt /> : <CardArt card={card} />}
    </svg>
  );
}
