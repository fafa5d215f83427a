import { useState } from "preact/hooks";
import { Board, Playing } from "../boards/Board";
import { about, eachGame } from "../games";
import type { Day, RunView } from "../generated/protocol";
import { HowToPlay } from "../help/Steps";
import { query } from "../net/api";
import { today, useSince } from "../net/clock";
import { link, status } from "../net/link";
import { open } from "../net/place";
import { offline } from "../net/refusal";
import type { Followed } from "../net/useBoard";
import { Outcome, RunLinks } from "../play/Outcome";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Tabs } from "../ui/Choice";
import { Fairness } from "../ui/Fairness";
import { Figures } from "../ui/Figures";

import { NamedAction } from "../ui/NameForm";
import { Share } from "../ui/Share";
import { clockText, count, dayText, lengthText, numeral, ordinal } from "../ui/words";
import { Histogram } from "./Histogram";
import { shareText } from "./shareText";

const DAY_MS = 24 * 60 * 60 * 1000;

interface Props {
  day: Day;

  /** The run that has just ended here. It knows its result before `day` does. */
  own?: RunView;
  followed: Followed;
  start(): void;
}

/** One day's challenge: its start, the player's result, or its final board. */
export function DayPage({ day, own, followed, start }: Props) {
  const { game, date, closed, you } = day;
  const { title } = about(game);
  const past = Date.parse(date) + DAY_MS < day.next_at;
  const result = own?.result ?? you?.result;
  const run = own?.run ?? you?.run;
  const total = followed.board?.total ?? day.total;
  const rank = followed.standing?.entry?.rank ?? you?.rank;
  const ranked = rank ? `${ordinal(rank)} of ${numeral(Math.max(total, rank))}` : "Not ranked";
  const turnout = day.seed_hash ? `${count(total, "player")} took part` : "No deal on this day";
  const unplayed = past ? turnout : "Today’s challenge";

  return (
    <Page title={`${title} daily`}>
      <div class="row apart">
        <Tabs label="Game" links={eachGame((to) => `/daily/${to}`)} current={`/daily/${game}`} />
        <a href={`/daily/${game}/calendar`}>Past days</a>
      </div>
      <div class="columns">
        <div class="stack">
          <Outcome
            eyebrow={`${title} · ${dayText(date)}`}
            headline={result ? (rank || result.unranked ? ranked : "Finished") : unplayed}
            result={result}
            best={own?.best}
          >
            {!result && !past && <Start day={day} start={start} />}
            <Figures
              of={{
                Percentile: total > 1 ? you?.percentile : null,
                Streak: result || day.streak ? count(day.streak, "day") : null,
                "Next daily": past ? null : <Until at={day.next_at} />,
              }}
            />
            {past && (
              <div class="row">
                {day.seed && (
                  <Action class="button primary" act={() => open({ type: "practise", game, date })}>
                    Practise this deal
                  </Action>
                )}
                <a class="button" href={`/daily/${game}`}>
                  Today’s challenge
                </a>
              </div>
            )}
          </Outcome>
          {result && run && <RunLinks run={run} closed={closed} />}
          {result && (
            <section class="panel">
              <h2>Share, with no spoilers</h2>
              <Share label="Your result" text={shareText(day, result, rank ? ranked : null)} />
              {!closed && <p class="muted">Reviews and others’ replays open when the day ends.</p>}
            </section>
          )}
          {(result || past) && day.total > 0 && <Histogram bars={day.histogram} />}
          {!result && !past && <HowToPlay game={game} />}
        </div>
        <div class="stack">
          <section class="panel">
            <header>
              <h2>{closed ? "Final board" : "Live board"}</h2>
              <a href={query(`/boards/daily/${game}`, { date: past ? date : null })}>Full board</a>
            </header>
            <Board {...followed} rows={10} />
            <Playing {...followed} rows={5} />
          </section>

          <Fairness {...day} />
        </div>
      </div>
    </Page>
  );
}

function Start({ day, start }: Pick<Props, "day" | "start">) {
  const { pitch, daily_s, timed } = about(day.game);
  const [started, setStarted] = useState(false);
  const begin = () => {
    // A clock must not start by itself later, when the link returns.
    if (link.value === "down") throw offline();
    setStarted(true);
    start();
  };
  return (
    <>
      <p>
        {pitch} You have {timed && "up to "}
        {lengthText(daily_s)}, and only your first attempt counts.
      </p>
      {!day.seed_hash && <p>{status.value?.solver ?? "Today’s deal is being proved winnable."}</p>}
      {started ? (
        <p class="patience">Dealing</p>
      ) : (
        <NamedAction verb="Start the clock" act={begin} />
      )}
    </>
  );
}

function Until({ at }: { at: number }) {
  const left = 999 - useSince(at);
  return <span role="timer">{today() ? clockText(left) : "–"}</span>;
}
