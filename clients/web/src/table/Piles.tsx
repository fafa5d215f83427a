// Draws a position: each pile, with its cards inside it. `Motion` then puts the cards in place.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { TURN, UNSEEN } from "../generated/facts";
import type { Route, Spread } from "../rules/base";
import { REDEAL } from "./art";
import { CardArt } from "./CardFace";
import { layoutOf } from "./layouts";
import { boxStyle } from "./markup";
import type { Motion } from "./motion";
import { PlayingCard } from "./PlayingCard";
import { type LaidPile, lay, type Plan } from "./plan";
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

export function Piles(props: Props) {
  const { game, spread, plan, motion, onClick } = props;
  const piles = lay(layoutOf(game), plan, spread, plan === motion.plan ? motion.piles : []);
  useLayoutEffect(() => {
    const stock = plan.places[TURN];
    motion.show(plan, piles, spread.deal, onClick && stock ? { scale: 1, ...stock } : undefined);
  });
  return (
    <>
      {plan.trays?.map((tray) => (
        <div key={tray.x} class="table-tray" style={boxStyle(tray)} />
      ))}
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
  const counts = lights.routes.map(({ from, count }) => (from === name ? count : 0));
  const lifted = Math.max(0, ...counts);
  const target = lights.routes.some(({ to }) => to === name);
  const pressed = lights.pressed.includes(name);
  const vacancy = layout.vacancy?.(spread, name);
  // A deck fills in where it stands, so only its faces tell whether one has arrived.
  const faces = spots.map(({ slot }) => spread.deck[slot]).join();

  return useMemo(() => {
    const { key, counted } = layout.piles[name] ?? {};
    const label = pileLabel(game, spread, name, pile.place);
    const top = spots.at(-1);
    const Tag = (onClick ? "button" : "div") as "div";
    const role = onClick
      ? { "aria-keyshortcuts": key, onClick: (event: MouseEvent) => onClick(name, event) }
      : ({ role: "img" } as const);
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
            vacancy && <CardArt card={vacancy} picture="suit" />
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
            motion={motion}
          />
        ))}
        {target && <span class="pile-target" style={boxStyle({ ...base, y: top?.y ?? base.y })} />}
        {((showKeys && key) || (counted && top)) && (
          <span class="pile-labels" style={boxStyle(base)} aria-hidden="true">
            {showKeys && key && <kbd class="table-key">{key}</kbd>}
            {counted && top && <span class="pile-count">{spots.length}</span>}
          </span>
        )}
      </Tag>
    );
  }, [pile, spread.deal, faces, vacancy, lifted, target, pressed, everyCard, showKeys, motion]);
}
