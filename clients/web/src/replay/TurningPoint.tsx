import { useState } from "preact/hooks";
import type { Mistake, Replay, Review } from "../generated/protocol";
import { Action } from "../ui/Action";
import { Choice } from "../ui/Choice";
import { count } from "../ui/words";
import { describe, Position } from "./Position";

export interface Reviewed {
  replay: Replay;
  review: Review;
  /** Open a practice run in which this many moves are already made. */
  practise(moves: number): Promise<void>;
}

const FINDINGS = {
  won: ["Won, so nothing went wrong for good", "Any slip along the way was undone."],
  winnable: ["This could still be won", "The run ended with a winning line still open."],
  lost: ["No win was left at the end", "The solver cannot tell which move lost it."],
  unknown: [
    "The solver cannot tell",
    "It found neither a win from here nor proof that none is left.",
  ],
};

/** The review of a game with one deal to win. */
export function TurningPoint(props: Reviewed) {
  const { replay, review, practise } = props;
  if (review.mistake) return <Slip {...props} mistake={review.mistake} />;
  const outcome = review.outcome ?? "unknown";
  const [title, text] = FINDINGS[outcome];
  const moves = replay.frames.length - 1;
  return (
    <section class="panel">
      <h2>{title}</h2>
      <p>
        {text} The table after {count(moves, "move")}:
      </p>
      <Position replay={replay} frame={moves} />
      {outcome !== "won" && (
        <Action class="button primary" act={() => practise(moves)}>
          Practise from here
        </Action>
      )}
    </section>
  );
}

function Slip({ replay, mistake, practise }: Reviewed & { mistake: Mistake }) {
  const [shown, setShown] = useState<"played" | "better">("better");
  const { number, exact, lost_by } = mistake;
  const before = number - 1;
  return (
    <section class="panel">
      <h2>
        {exact ? `Move ${number} made this unwinnable` : `It was winnable before move ${number}`}
      </h2>
      {!exact && (
        <p>It was lost by move {lost_by}. The solver cannot tell which move in between lost it.</p>
      )}
      <dl class="keys">
        <div>
          <dt>Played</dt>
          <dd>{describe(replay, before, mistake.played)}</dd>
        </div>
        <div>
          <dt>Better</dt>
          <dd>{describe(replay, before, mistake.better)}</dd>
        </div>
      </dl>
      <Position replay={replay} frame={before} highlight={mistake[shown]} />
      <div class="row spread">
        <Choice
          label="Move to light up"
          options={[
            ["played", "Played"],
            ["better", "Better"],
          ]}
          value={shown}
          onChange={setShown}
        />
        <Action class="button primary" act={() => practise(before)}>
          Practise from here
        </Action>
      </div>
      <p class="muted">The solver judges with every card in view, the face-down ones too.</p>
    </section>
  );
}
