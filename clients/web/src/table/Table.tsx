// The table that a run is played on. It fills its positioned parent.

import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { GAMES, type GameName, UNDO } from "../generated/facts";
import type { Move } from "../generated/protocol";
import type { Run } from "../run/run";
import { wakeAudio } from "./cues";
import { layoutOf } from "./layouts";
import { classes } from "./markup";
import { Tally, Undo } from "./Panel";
import { Piles } from "./Piles";
import { Play } from "./play";
import { usePlan } from "./usePlan";
import "./table.css";

export interface TableOptions {
  fourColour: boolean;
  leftHanded: boolean;
  sound: boolean;
  vibration: boolean;
  showKeys: boolean;
}

interface Props {
  run: Run;
  options: TableOptions;
  /** A move to light up. */
  hint?: Move | null | undefined;
}

/** Each run gets a table of its own, so that nothing of the last one lingers. */
export function Table(props: Props) {
  return <RunTable key={props.run} {...props} />;
}

function RunTable({ run, options, hint }: Props) {
  const { position, rules, view, over } = run;
  const { game } = view;
  const layout = layoutOf(game);
  const { root, plan, style } = usePlan(game, options.leftHanded);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [play] = useState(() => new Play(run, redraw));
  const { hand, motion, pointer, said } = play;
  play.options = options;

  useLayoutEffect(() => play.start(), [play]);
  useEffect(() => {
    if (!run.over) root.current?.focus({ preventScroll: true });
  }, [run]);
  const wasOver = useRef(over);
  useLayoutEffect(() => {
    if (over && !wasOver.current) position.won ? motion.celebrate() : motion.ripple();
    wasOver.current = over;
  }, [over]);

  const pointedOut = hand.choice?.moves ?? (hint && hint !== UNDO && !over ? [hint] : []);
  const lights = {
    routes: [
      ...pointedOut.map((move) => rules.route(position, move)),
      // Cards in the hand need no light of their own.
      ...pointer.offers.map((move) => ({ ...rules.route(position, move), count: 0 })),
    ],
    pressed: [...hand.waiting.map(({ pile }) => pile), pointer.pressed],
  };
  return (
    <section
      ref={root}
      class={classes(
        "table",
        "table-live",
        over && "table-over",
        position.won && "table-won",
        options.fourColour && "card-four-colour",
      )}
      style={style}
      aria-label={`${GAMES[game as GameName].title} table`}
      tabIndex={-1}
      data-deal={position.deal}
      data-moves={run.moves.length}
      onPointerDown={(event) => pointer.down(event)}
      onPointerMove={(event) => pointer.move(event)}
      onPointerUp={(event) => {
        pointer.up(event);
        if (options.sound) wakeAudio();
      }}
      onPointerCancel={(event) => pointer.cancel(event)}
      onContextMenu={(event) => event.preventDefault()}
      onMouseDown={(event) => {
        // Focus stays off the piles, or Space would press the last one clicked and not the stock.
        event.preventDefault();
        root.current?.focus({ preventScroll: true });
      }}
    >
      {plan && (
        <>
          {options.showKeys && layout.keyHelp && <p class="table-help">{layout.keyHelp}</p>}
          <Piles
            game={game}
            spread={position}
            plan={plan}
            motion={motion}
            lights={lights}
            everyCard={position.won}
            showKeys={options.showKeys && !over}
            onClick={(pile, event) => pointer.click(pile, event)}
          />
          {layout.chain && (
            <Tally box={plan.panel} position={position} chain={layout.chain(position)} />
          )}
          {rules.meanings(UNDO, false).length > 0 && !position.won && (
            <Undo
              box={plan.panel}
              possible={run.judge(UNDO) !== "illegal"}
              lit={hint === UNDO}
              showKey={options.showKeys && !over}
              press={(at) => hand.act({ pile: UNDO }, at)}
              click={(event) => pointer.click(UNDO, event)}
            />
          )}
        </>
      )}
      <p class="table-voice" aria-live="polite">
        {said.map(({ number, words }) => (
          <span key={number}>{`${words} `}</span>
        ))}
      </p>
    </section>
  );
}
