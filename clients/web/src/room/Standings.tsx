import { about, scoreText } from "../games";
import type { RoundView } from "../generated/protocol";
import { Outline } from "../table/Outline";
import { Icon } from "../ui/Icon";
import { Who } from "../ui/Name";
import { useSliding } from "../ui/useSliding";
import type { Placed } from "./ranking";

interface Props {
  round: RoundView;
  rows: Placed[];
  /** The viewer's own run, for a rival's replay to be shown beside. */
  ownRun?: string;
}

/** A round's table: live, with the outline of each racer's piles, and then final. */
export function Standings({ round, rows, ownRun }: Props) {
  const list = useSliding<HTMLOListElement>(rows.map(({ player }) => player));
  const { game } = round;
  return (
    <ol class="rows standings" ref={list} aria-label="Standings" data-crowd={rows.length > 8}>
      {rows.map((row) => {
        const run = row.result?.run;
        const replay = ownRun && ownRun !== run ? `${ownRun}?vs=${run}` : run;
        return (
          <li key={row.player} data-you={row.you}>
            <span class="rank" data-rank={row.result && row.rank}>
              {row.rank}
            </span>
            <span class="grow">
              <Who {...row} />
              <small>{state(game, row)}</small>
            </span>
            {!row.result && <Outline game={game} outline={row.outline} />}
            <b>{scoreText(game, row)}</b>
            {run && (
              <a
                class="button round quiet"
                href={`/runs/${replay}`}
                aria-label={`Replay of ${row.name}`}
              >
                <Icon name="play" />
              </a>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function state(game: string, { result, deal }: Placed): string {
  if (!result) return about(game).timed ? "playing" : `on deal ${deal}`;
  if (result.ending === "resigned") return "resigned";
  return result.ending === "time" && about(game).timed ? "not finished" : "";
}
