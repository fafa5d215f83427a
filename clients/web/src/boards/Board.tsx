import { scoreText } from "../games";
import type { BoardView, Entry } from "../generated/protocol";
import { today } from "../net/clock";
import { me } from "../net/identity";
import { link } from "../net/link";
import type { Followed } from "../net/useBoard";
import { Who } from "../ui/Name";
import { useSliding } from "../ui/useSliding";
import { count, numeral } from "../ui/words";
import "./boards.css";

interface Props extends Followed {
  /** How many to show at most. */
  rows?: number;
}

/** Finished results, sliding as their ranks change, with the viewer's own row always in view. */
export function Board({ board, standing, refusal, rows }: Props) {
  const entries = board?.entries.slice(0, rows) ?? [];
  const own = standing?.entry;
  const pinned = own && !entries.some(({ player }) => player === own.player);
  const shown = pinned ? [...entries, own] : entries;
  const list = useSliding<HTMLOListElement>(shown.map(({ player }) => player));
  if (!board) {
    const waiting = link.value === "down" ? "The board will appear when you are back online." : "";
    return <p class="empty">{refusal?.message ?? (waiting || "Fetching the board…")}</p>;
  }
  return (
    <>
      <ol
        class="rows board"
        ref={list}
        aria-label="Leaderboard"
        data-long={!rows}
        hidden={!shown.length}
      >
        {shown.map((entry) => (
          <Row key={entry.player} board={board} entry={entry} pinned={entry === own && !!pinned} />
        ))}
      </ol>
      {!shown.length && <p class="empty">{emptiness(board)}</p>}
    </>
  );
}

function Row({ board, entry, pinned }: { board: BoardView; entry: Entry; pinned: boolean }) {
  const you = entry.player === me.value?.player;
  const score = scoreText(board.game, entry);
  const secret = !you && isOpenDay(board);
  return (
    <li data-you={you} data-pinned={pinned}>
      <span class="rank" data-rank={entry.rank}>
        {numeral(entry.rank)}
      </span>
      <span class="grow">
        <Who name={entry.name} you={you} />
      </span>
      <b>
        {secret ? (
          score
        ) : (
          <a href={`/runs/${entry.run}`} title="Watch the replay">
            {score}
          </a>
        )}
      </b>
    </li>
  );
}

/** Whether its deal can still be played for rank, which keeps others' replays shut. */
function isOpenDay({ period, date, playing }: BoardView): boolean {
  return period === "daily" && (date === today() || playing > 0);
}

function emptiness(board: BoardView): string {
  if (board.period !== "daily") return "No results yet. Play solo to set the mark.";
  return isOpenDay(board) ? "Nobody has finished yet. The top spot is open." : "Nobody played.";
}

/** The best of a daily's runs in progress. */
export function Playing({ board, rows }: Props) {
  const live = board?.live.slice(0, rows) ?? [];
  const list = useSliding<HTMLOListElement>(live.map(({ player }) => player));
  if (!board || !live.length) return null;
  return (
    <div class="playing">
      <h2 class="live">{numeral(board.playing)} playing now</h2>
      <ol class="rows" ref={list} aria-label="Playing now">
        {live.map(({ player, name, cards }) => (
          <li key={player}>
            <span class="grow">
              <Who name={name} you={player === me.value?.player} />
            </span>
            <b>{count(cards, "card")}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}
