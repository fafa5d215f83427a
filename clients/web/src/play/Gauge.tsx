import type { ComponentChildren } from "preact";
import { about } from "../games";
import { DECK_SIZE } from "../generated/facts";
import type { RunView } from "../generated/protocol";
import type { Run } from "../run/run";
import { clockText } from "../ui/words";
import { useRun } from "./useRun";

interface Props {
  label: string;
  /** A minor gauge is left out where space is short. */
  kind?: "minor" | "place";
  children: ComponentChildren;
}

export function Gauge({ label, kind, children }: Props) {
  return (
    <div class={`gauge ${kind ?? ""}`}>
      <span>{label}</span>
      <b>{children}</b>
    </div>
  );
}

export function Score({ run }: { run: Run }) {
  const cards = useRun(run, ({ position }) => position.cards);
  return (
    <Gauge label="Cards">
      <span data-score={cards}>{cards}</span>
      {about(run.view.game).timed && <small>/{DECK_SIZE}</small>}
    </Gauge>
  );
}

export function Best({ view, minor }: { view: RunView; minor: boolean }) {
  const { timed, solo_s } = about(view.game);
  // A count of cards compares only with a run of the same length.
  const comparable = timed || view.deadline_at - view.starts_at === solo_s * 1000;
  const score = view.best?.score ?? null;
  if (!comparable || view.mode === "practice" || (minor && score === null)) return null;
  return (
    <Gauge label="Best" kind={minor ? "minor" : undefined}>
      {score === null ? "–" : timed ? clockText(score) : score}
    </Gauge>
  );
}
