import { useEffect, useRef } from "preact/hooks";
import { about } from "../games";
import { DECK_SIZE } from "../generated/facts";
import type { Racer } from "../generated/protocol";
import { settings } from "../shell/settings";
import { cue } from "../table/cues";
import { Outline } from "../table/Outline";
import { Meter } from "../ui/Figures";
import { Name, Who } from "../ui/Name";
import { useSliding } from "../ui/useSliding";
import "./rivals.css";

export interface Runner {
  player: string;
  name: string;
  cards: number;
  you: boolean;
  racer?: Racer;
  rank?: number;
  outline?: number[];
  /** What to show instead of the cards, once the run has ended. */
  ended?: string;
}

/** How many rows fit beside the table, and above it. The player's own is one of them. */
const BESIDE = 8;
const ABOVE = 4;

/** The leader, and those nearest the player. */
function nearest(runners: Runner[], room: number): Runner[] {
  const own = runners.findIndex(({ you }) => you);
  const centred = own - Math.floor((room - 1) / 2);
  const from = Math.max(1, Math.min(centred, runners.length - room + 1));
  return [...runners.slice(0, 1), ...runners.slice(from, from + room - 1)];
}

interface Props {
  game: string;
  /** A race has ranks and outlines. A daily only shows who else is playing. */
  race?: boolean;
  /** Best first. */
  runners: Runner[];
}

export function Rivals({ game, race, runners }: Props) {
  const shown = nearest(runners, BESIDE);
  const closest = nearest(runners, ABOVE);
  const most = Math.max(about(game).timed ? DECK_SIZE : 20, ...runners.map(({ cards }) => cards));
  const list = useSliding<HTMLOListElement>(shown.map(({ player }) => player));
  const leader = useLeader(runners);
  return (
    <>
      <ol class="rivals" ref={list} aria-label={race ? "Standings" : "Playing now"}>
        {shown.map((runner) => (
          <li
            key={runner.player}
            data-you={runner.you}
            data-far={!closest.includes(runner)}
            data-leads={runner === leader}
          >
            {runner.rank && <span class="rank">{runner.rank}</span>}
            <Who {...runner} />
            {race && !runner.you && <Outline game={game} outline={runner.outline} />}
            <b>{runner.ended ?? runner.cards}</b>
            <Meter share={runner.cards / most} />
          </li>
        ))}
      </ol>
      <p class="visually-hidden" role="status">
        {leader?.you && "You lead"}
        {leader?.you === false && (
          <>
            <Name>{leader.name}</Name> leads
          </>
        )}
      </p>
    </>
  );
}

/** Who is ahead in a race. A tie leaves the lead where it was, so that it does not flicker. */
function useLeader([first, ...others]: Runner[]): Runner | undefined {
  const last = useRef<string | undefined>(undefined);
  if (first?.rank && others[0]?.rank !== first.rank) last.current = first.player;
  const leader = [first, ...others].find((runner) => runner?.player === last.current);
  useEffect(() => {
    if (leader?.you) cue("lead", settings.value);
  }, [leader?.player]);
  return leader;
}
