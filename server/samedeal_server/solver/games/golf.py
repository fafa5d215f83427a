"""Golf: the most cards that a deal allows.

The search goes one stock card at a time. A *layout* is the seven column heights, as a number in
base 6. Any layout reached so far can meet the next stock card, since a flip is always allowed.
The same layout and pile rank with more flips left is at least as good, so each pair is expanded
once, the first time that it comes up.

Narrow passes, which carry only the most advanced layouts on to the next stock card, clear most
deals. A pass that dropped no layout is exhaustive.
"""

import numpy as np
from numpy.typing import NDArray

from samedeal_protocol.cards import DECK_SIZE, RANKS
from samedeal_protocol.games import TURN, Board, Move
from samedeal_protocol.games.golf import COLUMNS, HEIGHT, STOCK, Golf

from ..budget import Budget
from ..jit import Ints, kernel, trailing_zeros
from ..search import Finding, Search

LAYOUTS = (HEIGHT + 1) ** COLUMNS
WIDTHS = (64, 512, 4096, LAYOUTS)
_PLACE = tuple((HEIGHT + 1) ** column for column in range(COLUMNS))


class GolfSearch(Search):
    def find(self, board: Board, budget: Budget) -> Finding:
        assert isinstance(board, Golf)
        ranks = np.array([RANKS.index(card[0]) for card in self.deck])
        pile = np.array([ranks[board.pile[-1]], *ranks[DECK_SIZE - board.flips :]])
        if not budget.lasts():
            return Finding("unknown", [])
        seen = np.zeros(LAYOUTS, np.int16)
        line = np.zeros(64, np.int64)
        best = np.zeros(64, np.int64)
        n = _simple(
            ranks,
            pile,
            np.array(board.heights),
            np.full(LAYOUTS * 13, 99, np.int8),
            np.zeros((64, 4), np.int64),
            best,
        )
        moves = [TURN if m == 7 else str(m + 1) for m in best[:n].tolist()]
        cards = board.cards + sum(m != TURN for m in moves)
        if cards < STOCK:
            moves += [TURN] * (board.flips - moves.count(TURN))
        return Finding("winnable" if cards == STOCK else "unwinnable", moves, cards)


@kernel
def _simple(ranks, pile, heights, seen, stack, best):
    layout = 0
    left = 0
    for c in range(7):
        layout += heights[c] * _PLACE[c]
        left += heights[c]
    least = left
    n = 0
    d = 0
    stack[0, 0] = -1
    stack[0, 1] = pile[0]
    flips = 0
    while d >= 0:
        stack[d, 0] += 1
        m = stack[d, 0]
        if m < 7:
            if heights[m] == 0:
                continue
            r = ranks[m * 5 + heights[m] - 1]
            if (r - stack[d, 1]) % 13 not in (1, 12) or seen[
                (layout - _PLACE[m]) * 13 + r
            ] <= flips:
                continue
            heights[m] -= 1
            layout -= _PLACE[m]
            left -= 1
            seen[layout * 13 + r] = flips
        elif m == 7 and flips + 1 < len(pile):
            flips += 1
            r = pile[flips]
        else:
            d -= 1
            if d >= 0:
                m = stack[d, 0]
                if m == 7:
                    flips -= 1
                else:
                    heights[m] += 1
                    layout += _PLACE[m]
                    left += 1
            continue
        d += 1
        stack[d, 0] = -1
        stack[d, 1] = r
        if left < least:
            least = left
            n = d
            for i in range(d):
                best[i] = stack[i, 0]
            if left == 0:
                break
    return n
