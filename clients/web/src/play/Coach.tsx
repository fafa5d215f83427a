import type { Signal } from "@preact/signals";
import { about } from "../games";
import type { Hint, Move } from "../generated/protocol";
import { request } from "../net/link";
import { hint } from "../net/place";
import type { Run } from "../run/run";
import { moveWords } from "../table/words";
import { Action } from "../ui/Action";
import { count } from "../ui/words";
import { useRun } from "./useRun";

const VERDICTS = {
  winnable: "Yes, it can still be won.",
  unwinnable: "It cannot be won from here. Undo some moves.",
  unknown: "The solver cannot tell from here.",
};

function outlook({ verdict, best }: Hint): string {
  if (best === null) return VERDICTS[verdict];
  const reach = `No. At best this deal gives ${count(best, "card")} in all.`;
  return verdict === "winnable" ? "Yes, this deal can still be cleared." : reach;
}

/** The solver's hint for the position on the table, if one was asked for. */
function useHint(run: Run): Hint | null {
  const asked = hint.value;
  return useRun(run, ({ moves }) => moves.length === asked?.seq) ? asked : null;
}

interface Props {
  run: Run;
  /** Whether the player asked for a move, rather than only for the outlook. */
  wantsMove: Signal<boolean>;
}

export function useHintedMove({ run, wantsMove }: Props): Move | null {
  const move = useHint(run)?.move;
  return (wantsMove.value && move) || null;
}

export function Coach({ run, wantsMove }: Props) {
  const current = useHint(run);
  const move = useHintedMove({ run, wantsMove });
  const { game } = run.view;
  const { deck, piles } = run.position;
  const ask = (forMove: boolean) => () => {
    wantsMove.value = forMove;
    hint.value = null;
    return request({ type: "hint" });
  };
  return (
    <div class="coach">
      <Action act={ask(true)}>Hint</Action>
      <Action act={ask(false)}>Can this still be {about(game).timed ? "won" : "cleared"}?</Action>
      <p role="status">
        {move ? `Try: ${moveWords(game, deck, piles, move)}.` : current && outlook(current)}
      </p>
    </div>
  );
}
