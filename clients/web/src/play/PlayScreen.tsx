import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { about, scoreText } from "../games";
import { DECK_SIZE } from "../generated/facts";
import { now, useSince } from "../net/clock";
import type { Run } from "../run/run";
import { settings } from "../shell/settings";
import { useTitle } from "../shell/useTitle";
import { cue } from "../table/cues";
import { Table } from "../table/Table";
import { clockText } from "../ui/words";
import { Clock } from "./Clock";
import { Coach, useHintedMove } from "./Coach";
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
  const { game, mode, best } = run.view;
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
          {best && mode !== "practice" && (
            <Gauge label="Best" kind={place ? "minor" : undefined}>
              {about(game).timed && best.score ? clockText(best.score) : best.cards}
            </Gauge>
          )}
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

interface GaugeProps {
  label: string;
  /** A minor gauge is left out where space is short. */
  kind?: "minor" | "place";
  children: ComponentChildren;
}

export function Gauge({ label, kind, children }: GaugeProps) {
  return (
    <div class={`gauge ${kind ?? ""}`}>
      <span>{label}</span>
      <b>{children}</b>
    </div>
  );
}

function Score({ run }: { run: Run }) {
  const cards = useRun(run, ({ position }) => position.cards);
  return (
    <Gauge label="Cards">
      <span data-score={cards}>{cards}</span>
      {about(run.view.game).timed && <small>/{DECK_SIZE}</small>}
    </Gauge>
  );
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
