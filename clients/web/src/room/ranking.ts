import { about, compare } from "../games";
import type { RoundView, SeatView } from "../generated/protocol";
import type { Runner } from "../play/Rivals";
import { clockText } from "../ui/words";

export interface Placed extends Runner, Pick<SeatView, "result"> {
  rank: number;
  score: number | null;
  reachedMs: number;
  deal: number;
}

/** A round's seats as they stand, best first. The player's own cards are known only locally. */
export function standings(round: RoundView, player?: string, ownCards?: number): Placed[] {
  const { game, seats } = round;
  const rows = seats.map(({ progress, result, ...seat }): Placed => {
    const you = seat.player === player;
    return {
      ...seat,
      you,
      result,
      rank: 0,
      cards:
        result?.cards ?? (you ? ownCards : undefined) ?? progress?.cards ?? about(game).dealtCards,
      score: result?.score ?? null,
      // A tie that the player has only just made lists them second, as the result will.
      reachedMs: result?.reached_ms ?? (you ? Infinity : (progress?.reached_ms ?? 0)),
      deal: progress?.deal ?? 1,
      outline: progress?.outline,
      ended: about(game).timed && result?.score ? clockText(result.score) : undefined,
    };
  });
  // A win that is not yet sealed has no time, and ranks behind those that have.
  const key = (row: Placed) => ({ ...row, score: row.score ?? Number.MAX_SAFE_INTEGER });
  const order = (one: Placed, other: Placed) => compare(game, key(one), key(other));
  rows.sort((one, other) => order(one, other) || one.reachedMs - other.reachedMs);
  rows.forEach((row, index) => {
    const above = rows[index - 1];
    row.rank = above && order(above, row) === 0 ? above.rank : index + 1;
  });
  return rows;
}
