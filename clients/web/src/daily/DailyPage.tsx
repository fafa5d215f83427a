import { useLayoutEffect } from "preact/hooks";
import type { Day } from "../generated/protocol";
import { query } from "../net/api";

import { barred, enter, run } from "../net/place";
import { useBoard } from "../net/useBoard";
import { useDocument } from "../net/useDocument";
import { Barred } from "../play/Barred";
import { useOnTable, useRun } from "../play/useRun";
import { Pending } from "../shell/Interlude";
import { navigate, parameter } from "../shell/router";
import { DailyRun } from "./DailyRun";
import { DayPage } from "./DayPage";
import "./daily.css";

export function DailyPage({ game }: { game: string }) {
  const date = parameter("date");
  const current = run.value?.view.mode === "daily" ? run.value : null;
  const onTable = useOnTable(current);
  const ended = useRun(current, ({ view }) => view.result !== null);
  const followed = useBoard("daily", game, date);
  const { board, standing } = followed;
  const day = useDocument<Day>(
    query(`/api/daily/${game}`, { date }),
    // The figures follow the player's own rank, the first few results, and midnight.
    onTable || [ended, standing?.entry?.rank, Math.min(board?.total ?? 0, 50), board?.date].join(),
  );
  const runDate = current?.view.date;
  const play = (takeover = false) => enter({ type: "daily", game, date }, takeover);

  const unfinished = day.value?.you?.result === null && day.value.date !== runDate && !barred.value;
  useLayoutEffect(() => {
    if (unfinished) play();
  }, [unfinished]);

  // A run that has ended in another tab leaves no seat to ask for.
  const finished = Boolean(day.value?.you?.result);
  useLayoutEffect(() => {
    if (finished) barred.value = null;
  }, [finished, barred.value]);

  // The address keeps the run's day, so that a refresh after midnight comes back to it.
  useLayoutEffect(() => {
    if (runDate) navigate(query(`/daily/${game}`, { date: runDate }), { replace: true });
  }, [runDate]);

  if (current && onTable) return <DailyRun run={current} {...followed} />;
  if (barred.value) return <Barred refusal={barred.value} enter={play} />;
  if (!day.value || unfinished) return <Pending {...day} />;
  const attempt = runDate === day.value.date ? current?.view : undefined;
  return <DayPage day={day.value} own={attempt} followed={followed} start={() => play()} />;
}
