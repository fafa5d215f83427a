import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { about, scoreText } from "../games";
import { now, useSince } from "../net/clock";
import type { Run } from "../run/run";
import { settings } from "../shell/settings";
import { useTitle } from "../shell/useTitle";
import { cue } from "../table/cues";
import { Table } from "../table/Table";
import { Clock } from "./Clock";
import { Coach, useHintedMove } from "./Coach";
import { Best, Score } from "./Gauge";
import { Menu } from "./Menu";
import { useRun } from "./useRun";
import "./play.css";

interface Props {
  run: Run;
  title: string;
  /** The player's place among others: a `Gauge`. */
  place?: ComponentChildren;
  rivals?: ComponentChildren;
  /** A button that stays in view. */
  action?: ComponentChildren;
  menu?: ComponentChildren;
}

/** The table, with the clock, the score and the rivals around it. It never scrolls. */
export function PlayScreen({ run, title, place, rivals, action, menu }: Props) {
  const wantsMove = useSignal(false);
  const { game, mode } = run.view;
  const result = useRun(run, ({ view }) => view.result);
  const stoppedMs = result?.ending === "won" ? result.reached_ms : undefined;
  const heading = `${about(game).title} · ${title}`;
  useTitle(heading);
  return (
    <main class="play felt">
      <div class="dashboard" onMouseDownCapture={leaveFocus}>
        <div class="bar">
          <Menu run={run} title={heading}>
            {menu}
          </Menu>
          <h1>
            {about(game).title} <small>{title}</small>
          </h1>
          <Clock game={game} span={run.view} stoppedMs={stoppedMs} ticks />
          <Score run={run} />
          {place}
          <Best view={run.view} minor={Boolean(place)} />
          {action}
        </div>
        {rivals}
        {mode === "practice" && <Coach run={run} wantsMove={wantsMove} />}
      </div>
      <div class="baize">
        <Cards run={run} wantsMove={wantsMove} />
        <Finish run={run} />
      </div>
    </main>
  );
}

/** A clicked button must not keep the focus, or Space would press it instead of the stock. */
function leaveFocus(event: MouseEvent): void {
  if (!(event.target as Element).closest("dialog")) event.preventDefault();
}

/** It reads signals, so Preact leaves it alone while only the rivals change. */
function Cards(props: { run: Run; wantsMove: Signal<boolean> }) {
  return <Table run={props.run} options={settings.value} hint={useHintedMove(props)} />;
}

function Finish({ run }: { run: Run }) {
  const { game, starts_at, deadline_at } = run.view;
  const result = useRun(run, ({ view }) => view.result);
  const won = useRun(run, ({ position }) => position.won);
  const late = useSince(starts_at) >= deadline_at - starts_at;

  // A snapshot lets a stopped run go on, so this looks again on every tick.
  useEffect(() => {
    if (now() >= deadline_at && !run.over) run.stop();
  });
  useEffect(() => {
    if (result?.ending === "time") cue("finish", settings.value);
  }, [result]);

  return (
    <div class="finish" role="status">
      {(won || late || result) && (
        <p>
          <b>{won ? "Solved!" : late ? "Time!" : "Round over"}</b>{" "}
          {result ? scoreText(game, result) : "Checking…"}
        </p>
      )}
    </div>
  );
}
