import { useMemo } from "preact/hooks";
import { UNDO } from "../generated/facts";
import type { Card, Move } from "../generated/protocol";
import { rulesOf } from "../rules";
import type { Piles as PileSlots } from "../rules/base";
import { classes } from "./markup";
import { Motion } from "./motion";
import { Piles } from "./Piles";
import { usePlan } from "./usePlan";

interface Props {
  game: string;
  deck: readonly Card[];
  piles: PileSlots;
  /** Cards glide between the positions of one deal. */
  deal?: number;
  highlight?: Move | null | undefined;
  options?: { fourColour?: boolean; leftHanded?: boolean };
}

/** A position to look at, for replays, reviews and help. It fills its positioned parent. */
export function StillTable({ game, deck, piles, deal = 1, highlight, options = {} }: Props) {
  const { root, plan, style } = usePlan(game, options.leftHanded ?? false);
  const motion = useMemo(() => new Motion(), [game]);
  const spread = { deal, deck, piles };
  const routes = highlight && highlight !== UNDO ? [rulesOf(game).route(spread, highlight)] : [];
  return (
    <section
      ref={root}
      class={classes("table", options.fourColour && "card-four-colour")}
      style={style}
    >
      {plan && (
        <Piles
          key={game}
          game={game}
          spread={spread}
          plan={plan}
          motion={motion}
          lights={{ routes, pressed: [] }}
        />
      )}
    </section>
  );
}
