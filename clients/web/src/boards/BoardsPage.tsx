import { useState } from "preact/hooks";
import { about, eachGame } from "../games";
import type { Leaderboard, Period } from "../generated/protocol";
import { query } from "../net/api";
import { useBoard } from "../net/useBoard";
import { useDocument } from "../net/useDocument";
import { Page } from "../shell/Page";
import { parameter } from "../shell/router";
import { Tabs } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { numeral } from "../ui/words";
import { Board, Playing } from "./Board";
import { PERIODS, scope } from "./periods";

const PAGE = 20;

export function BoardsPage({ period, game }: { period: Period; game: string }) {
  const date = parameter("date");
  const followed = useBoard(period, game, date);
  const [from, setFrom] = useState<number | "me">(0);
  // The top is pushed. A deeper page is fetched, and again when the viewer's own rank moves.
  const where = from === "me" ? { around: "me" } : { offset: from };
  const deeper = useDocument<Leaderboard>(
    from ? query(`/api/leaderboards/${period}/${game}`, { date, limit: PAGE, ...where }) : null,
    followed.standing?.entry?.rank,
  );
  const board = from ? deeper.value : followed.board;
  const total = followed.board?.total ?? 0;
  const offset = board?.offset ?? (from === "me" ? 0 : from);
  const path = `/boards/${period}/${game}`;

  return (
    <Page title={`${about(game).title} leaderboard`} narrow>
      <h1>Leaderboards</h1>
      <div class="row spread">
        <Tabs label="Game" links={eachGame((game) => `/boards/${period}/${game}`)} current={path} />
        <Tabs
          label="Period"
          links={Object.entries(PERIODS).map(([to, text]) => [`/boards/${to}/${game}`, text])}
          current={path}
        />
      </div>
      <section class="panel">
        <h2>{followed.board ? scope(followed.board) : PERIODS[period]}</h2>
        <Board {...followed} board={board} refusal={followed.refusal ?? deeper.refusal} />
        {total > PAGE && (
          <nav class="pager" aria-label="Pages">
            <button
              type="button"
              class="button round"
              aria-label="Previous page"
              disabled={offset === 0}
              onClick={() => setFrom(Math.max(0, offset - PAGE))}
            >
              <Icon name="left" />
            </button>
            <span role="status">
              {numeral(offset + 1)}–{numeral(Math.min(offset + PAGE, total))} of {numeral(total)}
            </span>
            <button
              type="button"
              class="button round"
              aria-label="Next page"
              disabled={offset + PAGE >= total}
              onClick={() => setFrom(offset + PAGE)}
            >
              <Icon name="right" />
            </button>
            {followed.standing?.entry && (
              <button
                type="button"
                class="button"
                onClick={() => setFrom(from === "me" ? 0 : "me")}
              >
                {from === "me" ? "Top" : "Around me"}
              </button>
            )}
          </nav>
        )}
        <Playing {...followed} />
      </section>
      <div class="row">
        {period === "daily" && (
          <>
            <a class="button primary" href={query(`/daily/${game}`, { date })}>
              {date ? "Open this day" : "Today's challenge"}
            </a>
            <a class="button" href={`/daily/${game}/calendar`}>
              <Icon name="calendar" /> Past days
            </a>
          </>
        )}
        <a class="button" href={query(`${path}/screen`, { date })}>
          <Icon name="screen" /> Big screen
        </a>
      </div>
    </Page>
  );
}
