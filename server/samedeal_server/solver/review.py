"""Finding the move that lost a game.

Along a line of play, every position before a winnable one is winnable, and every position after
a lost one is lost. So the losing move is found by bisection, around the positions too hard to call.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from samedeal_protocol.documents import Analysis, Mistake
from samedeal_protocol.games import UNDO, Board, Move

from .budget import Budget
from .search import Search

FIRST_TRY_MS = 8


class Step(NamedTuple):
    number: int
    move: Move
    board: Board


def review_line(search: Search, opening: Board, moves: Sequence[Move], budget: Budget) -> Analysis:
    steps = _standing_steps(opening, moves)
    if steps[-1].board.won:
        return Analysis(outcome="won", mistake=None, best=[])
    alive, line, lost = _bisect(search, steps, budget)
    if lost == len(steps):
        outcome: Literal["winnable", "unknown"] = "winnable" if alive == lost - 1 else "unknown"
        return Analysis(outcome=outcome, mistake=None, best=[])
    if alive < 0:
        return Analysis(outcome="lost", mistake=None, best=[])
    suspect = steps[alive + 1]
    mistake = Mistake(
        number=suspect.number,
        played=suspect.move,
        better=line[0],
        exact=lost == alive + 1,
        lost_by=steps[lost].number,
    )
    return Analysis(outcome="lost", mistake=mistake, best=[])


def _standing_steps(opening: Board, moves: Sequence[Move]) -> list[Step]:
    """The opening, then the moves that were never undone."""
    steps = [Step(0, "", opening)]
    for number, move in enumerate(moves, start=1):
        board = steps[-1].board.play(move)
        if move == UNDO:
            steps.pop()
        else:
            steps.append(Step(number, move, board))
    return steps


def _bisect(search: Search, steps: list[Step], budget: Budget) -> tuple[int, list[Move], int]:
    """Return the last step proved winnable, its winning line, and the first step proved lost."""
    alive, lost = -1, len(steps)
    line: list[Move] = []
    try_ms = FIRST_TRY_MS
    hard: list[int] = []
    while lost - alive > 1 and budget.lasts():
        hard = [index for index in hard if alive < index < lost]
        index = _next_probe(alive, lost, hard, len(steps))
        if index is None:
            hard, try_ms = [], try_ms * 3
            continue
        finding = search.solve(steps[index].board, budget.share(try_ms))
        if finding.verdict == "winnable":
            alive, line = index, finding.moves
            # The player may have begun this very line, and the better move must differ from theirs.
            while alive + 1 < len(steps) and line[0] == steps[alive + 1].move:
                alive, line = alive + 1, line[1:]
        elif finding.verdict == "unwinnable":
            lost = index
        else:
            hard.append(index)
    return alive, line, lost


def _next_probe(alive: int, lost: int, hard: list[int], length: int) -> int | None:
    """The last position first, as it gives the outcome; then halve the gaps beside hard ones."""
    if lost == length and length - 1 not in hard:
        return length - 1
    gaps = [(max(hard), lost), (alive, min(hard))] if hard else [(alive, lost)]
    return next(((low + high) // 2 for low, high in gaps if high - low > 1), None)
