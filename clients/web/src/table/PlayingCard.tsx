import { useMemo, useState } from "preact/hooks";
import { UNSEEN } from "../generated/facts";
import type { Card } from "../generated/protocol";
import { BackArt, CardArt } from "./CardFace";
import { classes } from "./markup";
import type { Motion } from "./motion";
import type { Spot } from "./plan";

interface Props {
  card: Card;
  pile: string;
  spot: Spot;
  drawn: boolean;
  lit: boolean;
  pressed: boolean;
  motion: Motion;
}

/** A card on a table. `Motion` gives it its place. */
export function PlayingCard({ card, pile, spot, drawn, lit, pressed, motion }: Props) {
  const { slot, faceUp, covered, fanned, index } = spot;
  const [turnedUp] = useState(() => motion.showsBack(slot));
  const known = card !== UNSEEN;
  // Preact skips a node that it has seen before, so a move costs only the cards that it changes.
  return useMemo(
    () => (
      <span
        class={classes(
          "card",
          !faceUp && "card-down",
          faceUp && !known && "card-awaited",
          covered && "card-covered",
          fanned && "card-fanned",
          lit && "card-lit",
          pressed && "card-pressed",
        )}
        hidden={!drawn}
        data-card={faceUp && known ? card : undefined}
        data-pile={faceUp && known ? pile : undefined}
        ref={(element) => {
          if (element) motion.elements.set(slot, element);
        }}
      >
        {drawn && known && (
          <svg key="face" class="card-side" viewBox="0 0 100 140" aria-hidden="true">
            <CardArt card={card} index={index} picture={fanned ? "none" : "full"} />
          </svg>
        )}
        {drawn && (!faceUp || turnedUp) && (
          <svg key="back" class="card-side card-back" viewBox="0 0 100 140" aria-hidden="true">
            <BackArt />
          </svg>
        )}
      </span>
    ),
    [card, pile, slot, faceUp, covered, fanned, index, drawn, lit, pressed, motion],
  );
}
