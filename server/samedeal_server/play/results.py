"""From a folded run to its result, and the public boards that it earns a row on."""

from samedeal_protocol.games import GAMES, TURN, UNDO
from samedeal_protocol.views import Ending, Mode, Period, Result

from ..store.boards import Row
from ..store.records import Outcome
from ..store.runs import Seal
from .periods import BoardId, day_of
from .run import Run

PACED_FROM_MOVES = 20

_PERIODS: dict[Mode, tuple[Period, ...]] = {"daily": ("daily",), "solo": ("weekly", "alltime")}


def standing(result: Result) -> int:
    return GAMES[result["game"]].standing(result["cards"], result["reached_ms"])


def order(result: Result) -> tuple[int, int]:
    """Sorts results as a board lists them."""
    return standing(result), result["reached_ms"]


def too_fast(card_moves: int, elapsed_ms: int, min_move_ms: int) -> bool:
    return card_moves >= PACED_FROM_MOVES and elapsed_ms < min_move_ms * card_moves


def why_unranked(run: Run, min_move_ms: int) -> str | None:
    if run.spec.racer != "human":
        return "Bots are not ranked."
    times = [at for at, move in zip(run.times, run.moves, strict=True) if move not in (TURN, UNDO)]
    if times and too_fast(len(times), times[-1], min_move_ms):
        return (
            f"{len(times)} card moves in {times[-1] / 1000:.1f} s is faster than one every "
            f"{min_move_ms} ms, so this run is not ranked."
        )
    return None


def rows(player: str, outcome: Outcome) -> list[Row]:
    """The rows that a sealed run may hold. It belongs to the day on which it began."""
    result = outcome.result
    game, day = GAMES[result["game"]], day_of(result["started_at"])
    # A daily ranks even if abandoned, but a solo deal that was only looked at does not.
    untouched = outcome.seq == 0 and result["mode"] != "daily"
    if untouched or result["unranked"] or not (run := result["run"]):
        return []
    boards = (BoardId.on(period, game, day) for period in _PERIODS.get(result["mode"], ()))
    return [
        Row(
            board.key,
            board.ends_at,
            *order(result),
            outcome.sealed_at,
            player,
            run,
            result["cards"],
        )
        for board in boards
    ]


def conclude(
    run: Run, holder: str, length: int, ending: Ending, now_at: int, min_move_ms: int
) -> Seal:
    spec = run.spec
    seq, board, reached_ms = run.head.seq, run.head.board, run.head.reached_ms
    ranked = spec.mode in _PERIODS
    result: Result = {
        "run": spec.id,
        "game": spec.game,
        "mode": spec.mode,
        "started_at": spec.starts_at,
        "limit_ms": spec.limit_ms,
        "ending": "won" if board.won else ending,
        "cards": board.cards,
        "score": run.game.score(board.cards, reached_ms),
        "reached_ms": reached_ms,
        "unranked": why_unranked(run, min_move_ms) if ranked else None,
    }
    outcome = Outcome(result, now_at, seq, board.deal, board.outline())
    return Seal(
        spec,
        holder,
        length,
        outcome,
        best=standing(result) if ranked and seq and not result["unranked"] else None,
        rows=rows(spec.player, outcome),
        live=spec.round if spec.mode == "daily" else None,
    )
