// Draws a position: each pile, with its cards inside it. `Motion` then puts the cards in place.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { TURN, UNSEEN } from "../generated/facts";
import type { Card } from "../generated/protocol";
import type { Route, Spread } from "../rules/base";
import { REDEAL } from "./art";
import { BackArt, CardArt } from "./CardFace";
import { layoutOf } from "./layouts";
import type { Box } from "./layouts/base";
import type { Motion } from "./motion";
import { type LaidPile, lay, type Plan, type Spot } from "./plan";
import { pileLabel } from "./words";
import "./piles.css";

export interface Lights {
  /** Moves to point out: their cards and their targets light up. */
  readonly routes: readonly Route[];
  /** Piles whose top card has been touched, and has yet to move. */
  readonly pressed: readonly (string | undefined)[];
}

interface Props {
  game: string;
  spread: Spread;
  plan: Plan;
  motion: Motion;
  lights: Lights;
  /** Given on a table in play, whose piles are buttons and whose deals fly in from the stock. */
  onClick?: (pile: string, event: MouseEvent) => void;
  /** Draw even the cards deep in a stack. */
  everyCard?: boolean;
  showKeys?: boolean;
}

export function boxStyle({ x, y, width, height }: Box) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function Piles(props: Props) {
  const { game, spread, plan, motion, onClick } = props;
  const piles = lay(layoutOf(game), plan, spread);
  useLayoutEffect(() => {
    const stock = plan.places[TURN];
    motion.show(plan, piles, spread.deal, onClick && stock ? { scale: 1, ...stock } : undefined);
  });
  return (
    <>
      {plan.tray && <div class="table-tray" style={boxStyle(plan.tray)} />}
      {piles.map((pile) => (
        <Pile key={pile.name} {...props} pile={pile} />
      ))}
    </>
  );
}

function Pile(props: Props & { pile: LaidPile }) {
  const { game, spread, motion, lights, onClick, everyCard, showKeys, pile } = props;
  const { name, base, reach, spots } = pile;
  const layout = layoutOf(game);
  const style = layout.piles[name];
  const lifted = Math.max(
    0,
    ...lights.routes.map(({ from, count }) => (from === name ? count : 0)),
  );
  const target = lights.routes.some(({ to }) => to === name);
  const pressed = lights.pressed.includes(name);
  const vacancy = layout.vacancy?.(spread, name);
  const Tag = (onClick ? "button" : "div") as "div";
  const role = onClick
    ? { "aria-keyshortcuts": style?.key, onClick: (event: MouseEvent) => onClick(name, event) }
    : ({ role: "img" } as const);
  const label = pileLabel(game, spread, name, pile.place);
  const top = spots.at(-1);
  return (
    <Tag
      class="pile"
      data-pile={name}
      {...role}
      aria-label={target ? `${label} A target.` : label}
      style={{
        margin: `${reach.y}px 0 0 ${reach.x}px`,
        width: `${reach.width}px`,
        height: `${reach.height}px`,
      }}
    >
      <svg class="pile-base" viewBox="0 0 100 140" style={boxStyle(base)} aria-hidden="true">
        {vacancy === "redeal" ? (
          <path class="card-rank" d={REDEAL} />
        ) : (
          vacancy && <CardArt card={vacancy} plain />
        )}
      </svg>
      {spots.map((spot, height) => (
        <PlayingCard
          key={`${spread.deal}.${spot.slot}`}
          card={spread.deck[spot.slot] ?? UNSEEN}
          pile={name}
          spot={spot}
          drawn={spot.drawn || everyCard === true}
          lit={height >= spots.length - lifted && !spot.covered}
          pressed={pressed && spot === top}
          elements={motion.elements}
        />
      ))}
      {target && <span class="pile-target" style={boxStyle({ ...base, y: top?.y ?? base.y })} />}
      <span class="pile-labels" style={boxStyle(base)} aria-hidden="true">
        {showKeys && style?.key && <kbd class="table-key">{style.key}</kbd>}
        {style?.counted && top && <span class="pile-count">{spots.length}</span>}
      </span>
    </Tag>
  );
}

interface CardProps {
  card: Card;
  pile: string;
  spot: Spot;
  drawn: boolean;
  lit: boolean;
  pressed: boolean;
  elements: Map<number, HTMLElement>;
}

const BACK = (
  <svg class="card-back" viewBox="0 0 100 140" aria-hidden="true">
    <BackArt />
  </svg>
);

function PlayingCard({ card, pile, spot, drawn, lit, pressed, elements }: CardProps) {
  const { slot, faceUp, covered, fanned, index } = spot;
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
          if (element) elements.set(slot, element);
        }}
      >
        {drawn && known && (
          <svg viewBox="0 0 100 140" aria-hidden="true">
            <CardArt card={card} index={index} />
          </svg>
        )}
        {drawn && BACK}
      </span>
    ),
    [card, pile, slot, faceUp, covered, fanned, index, drawn, lit, pressed, elements],
  );
}
