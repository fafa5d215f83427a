import type { ComponentChildren } from "preact";
import { compare, scoreText } from "../games";
import type { Result } from "../generated/protocol";
import { ChallengeButton } from "../ghost/ChallengeButton";
import { Icon } from "../ui/Icon";

interface Props {
  eyebrow: string;
  headline: ComponentChildren;
  result?: Result | null;
  /** Says whose the result is, where the headline may name somebody else. */
  caption?: string;
  /** The personal best before this run: null if there was none, and absent where none counts. */
  best?: Result | null;
  children?: ComponentChildren;
}

/** The top of a page of results: how it went, and what to do next. */
export function Outcome({ eyebrow, headline, result, caption, best, children }: Props) {
  return (
    <section class="banner felt">
      <p class="eyebrow">{eyebrow}</p>
      <h1 aria-live="polite">{headline}</h1>
      {result && (
        <p>
          {caption && <small class="muted">{caption}</small>}
          <b class="result" data-score={result.score ?? result.cards}>
            {scoreText(result.game, result)}
          </b>
          {result.unranked ?? (best !== undefined && <Best result={result} best={best} />)}
        </p>
      )}
      {children}
    </section>
  );
}

function Best({ result, best }: { result: Result; best: Result | null }) {
  const better = best ? compare(result.game, result, best) < 0 : Boolean(result.score);
  if (better) return <span class="chip accent">New personal best</span>;
  return best && <>Your best is {scoreText(result.game, best)}.</>;
}

/** What a player can do with a run of their own. A review waits until the deal is no secret. */
export function RunLinks({ run, closed }: { run: string; closed: boolean }) {
  return (
    <div class="row spread">
      <a class="button" href={`/runs/${run}`}>
        <Icon name="play" /> Replay
      </a>
      {closed && (
        <>
          <a class="button" href={`/runs/${run}/review`}>
            <Icon name="search" /> Review
          </a>
          <ChallengeButton run={run} />
        </>
      )}
    </div>
  );
}
