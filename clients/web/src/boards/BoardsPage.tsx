import { useState } from "preact/hooks";
import { about, eachGame } from "../games";
import type { Leaderboard, Period } from "../generated/protocol";
import { query } from "../net/api";
import { open } from "../net/place";
import { useBoard } from "../net/useBoard";
import { useDocument } from "../net/useDocument";
import { Page } from "../shell/Page";
import { parameter } from "../shell/router";
import { Action } from "../ui/Action";
import { Tabs } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { Board, Playing } from "./Board";
import { PAGE, Pager } from "./Pager";
import { PERIODS, scope } from "./periods";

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
    <Page title={`${about(game).title} leaderboard`}>
      <div class="columns">
        <h1>Leaderboards</h1>
        <div class="row spread">
          <Tabs
            label="Game"
            links={eachGame((game) => `/boards/${period}/${game}`)}
            current={path}
          />
          <Tabs
            label="Period"
            links={Object.entries(PERIODS).map(([to, text]) => [`/boards/${to}/${game}`, text])}
            current={path}
          />
        </div>
      </div>
      <div class="columns">
        <section class="panel">
          <h2>{followed.board ? scope(followed.board) : PERIODS[period]}</h2>
          <Board {...followed} board={board} refusal={followed.refusal ?? deeper.refusal} />
          {total > PAGE && (
            <Pager offset={offset} total={total} go={setFrom}>
              {followed.standing?.entry && (
                <button
                  type="button"
                  class="button"
                  onClick={() => setFrom(from === "me" ? 0 : "me")}
                >
                  {from === "me" ? "Top" : "Around me"}
                </button>
              )}
            </Pager>
          )}
        </section>
        <div class="stack">
          {!!followed.board?.playing && (
            <section class="panel">
              <Playing {...followed} />
            </section>
          )}
          <div class="row spread">
            {period === "daily" && (
              <>
                <a class="button primary" href={query(`/daily/${game}`, { date })}>
                  {date ? "Open this day" : "Today’s challenge"}
                </a>
                <a class="button" href={`/daily/${game}/calendar`}>
                  <Icon name="calendar" /> Past days
                </a>
              </>
            )}
            {period !== "daily" && (
              <Action class="button primary" act={() => open({ type: "solo", game })}>
                Play solo
              </Action>
            )}
            <a class="button" href={query(`${path}/screen`, { date })}>
              <Icon name="screen" /> Big screen
            </a>
          </div>
        </div>
      </div>
    </Page>
  );
}
