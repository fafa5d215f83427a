import { useState } from "preact/hooks";
import { about, eachGame, favourite, scoreText } from "../games";
import { MODES } from "../games/modes";
import type { Result } from "../generated/protocol";
import { Chart } from "../ui/Chart";
import { Choice } from "../ui/Choice";
import { clockText, momentText } from "../ui/words";

const AT_A_TIME = 10;

/** `history` is newest first. */
export function History({ history }: { history: Result[] }) {
  const [game, setGame] = useState(history[0]?.game ?? favourite.value);
  const [shown, setShown] = useState(AT_A_TIME);
  const results = history.filter((result) => result.game === game);
  return (
    <section class="panel">
      <header>
        <h2>History</h2>
        <Choice label="Game" options={eachGame()} value={game} onChange={setGame} />
      </header>
      <Trend game={game} results={results} />
      {results.length ? (
        <ol class="rows" aria-label="Runs">
          {results.slice(0, shown).map((result) => (
            <li key={result.run}>
              <span class="grow">
                {MODES[result.mode]}
                {result.ending === "resigned" && ", resigned"}
                <small>{momentText(result.started_at)}</small>
              </span>
              <b>
                <a href={`/runs/${result.run}`}>{scoreText(game, result)}</a>
              </b>
            </li>
          ))}
        </ol>
      ) : (
        <p class="empty">No runs of {about(game).title} yet.</p>
      )}
      {results.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + 2 * AT_A_TIME)}>
          Show more
        </button>
      )}
    </section>
  );
}

function Trend({ game, results }: { game: string; results: Result[] }) {
  const { timed } = about(game);
  const scores = results
    .flatMap(({ score, mode }) => (score === null || mode === "practice" ? [] : [score]))
    .reverse();
  if (scores.length < 2) return null;
  const top = Math.max(1, ...scores);
  const write = timed ? clockText : String;
  return (
    <Chart
      label={`${timed ? "Winning times" : "Cards"} in your last ${scores.length} runs`}
      series={[{ points: scores.map((score, run) => [run / (scores.length - 1), score / top]) }]}
      x={["Earliest", "Latest"]}
      y={[write(0), write(top)]}
    />
  );
}
