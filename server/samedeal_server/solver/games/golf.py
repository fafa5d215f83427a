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

from samedeal_protocol.cards import CARDS, DECK_SIZE, RANKS
from samedeal_protocol.games import TURN, Board, Move
from samedeal_protocol.games.golf import COLUMNS, HEIGHT, STOCK, Golf

from ..budget import Budget
from ..intrinsics import trailing_zeros
from ..jit import Ints, Record, kernel, step
from ..search import Finding, Search

LAYOUTS = (HEIGHT + 1) ** COLUMNS
WIDTHS = (48, 384, 3072, LAYOUTS)

NODE = np.dtype(
    [
        ("tops", np.int64),  # a byte for each column: its height, then its exposed card's rank
        ("layout", np.int32),
        ("parent", np.int32),
        ("column", np.int8),  # the one played to get here
        ("rank", np.int8),  # of the card played
        ("flips", np.int8),  # made so far
        ("left", np.int8),
    ],
    align=True,
)
# A layout is entered at most once from each column. Only the pages that are used take memory.
MOST_NODES = LAYOUTS * COLUMNS

_RANK_OF = {card: RANKS.index(card[0]) for card in CARDS}
_RANKS = len(RANKS)
_NO_CARD = 15
_PLACES = np.array([(HEIGHT + 1) ** column for column in range(COLUMNS)])
_EACH_COLUMN = sum(1 << 8 * column for column in range(COLUMNS))


class GolfSearch(Search):
    def find(self, board: Board, budget: Budget) -> Finding:
        assert isinstance(board, Golf)
        ranks = np.array([_RANK_OF[card] for card in self.deck])
        pile = ranks[[board.pile[-1], *range(DECK_SIZE - board.flips, DECK_SIZE)]]
        heights = np.array(board.heights)
        nodes, kept = np.empty(MOST_NODES, NODE), np.empty(LAYOUTS, np.int32)
        for width in WIDTHS:
            if not budget.lasts():
                break
            seen, counts = np.zeros(LAYOUTS, np.int16), np.zeros(STOCK + 1, np.int64)
            best, exact = _sweep(ranks, pile, heights, width, nodes, kept, seen, counts)
            if exact:
                left = int(nodes["left"][best])
                moves = _line(nodes, best)
                if left:
                    moves += [TURN] * (board.flips - moves.count(TURN))
                return Finding("unwinnable" if left else "winnable", moves, STOCK - left)
        return Finding("unknown", [])


def _line(nodes: Record, index: int) -> list[Move]:
    parents, columns, flips = nodes["parent"].item, nodes["column"].item, nodes["flips"].item
    backwards = []
    while index:
        parent = parents(index)
        backwards += [str(columns(index) + 1)] + [TURN] * (flips(index) - flips(parent))
        index = parent
    return backwards[::-1]


@kernel
def _sweep(
    ranks: Ints,
    pile: Ints,
    heights: Ints,
    width: int,
    nodes: Record,
    kept: NDArray[np.int32],
    seen: NDArray[np.int16],
    counts: Ints,
) -> tuple[int, bool]:
    """Return the node with the fewest cards left, and whether none can have fewer.

    `kept` lists a node for each layout that goes on to the next stock card. `seen` has, for each
    layout, a bit for each pile rank that it has met.
    """
    root = nodes[0]
    root.tops = root.layout = root.flips = root.left = 0
    for column in range(COLUMNS):
        root.tops |= _top(ranks, column, heights[column]) << 8 * column
        root.layout += heights[column] * _PLACES[column]
        root.left += heights[column]
    kept[0] = best = 0
    size = keeping = 1
    exhaustive = True
    for flips in range(len(pile)):
        if keeping > width:
            keeping, exhaustive = _narrow(nodes, kept[:keeping], width, counts), False
        starts, chained = keeping, size
        # First each kept layout meets the stock card, then each new node meets its own card.
        while starts or chained < size:
            if starts:
                starts -= 1
                index, rank = kept[starts], pile[flips]
                if seen[nodes[index].layout] >> rank & 1:
                    continue
                seen[nodes[index].layout] |= 1 << rank
            else:
                index, rank = chained, nodes[chained].rank
                chained += 1
            node = nodes[index]
            playable = _columns_beside(node.tops, rank)
            while playable:
                column = trailing_zeros(playable) >> 3
                playable &= playable - 1
                top, layout = node.tops >> 8 * column & 255, node.layout - _PLACES[column]
                met = seen[layout]
                if met >> (top & 15) & 1:
                    continue
                seen[layout] = met | 1 << (top & 15)
                child = nodes[size]
                child.tops = node.tops ^ (top ^ _top(ranks, column, (top >> 4) - 1)) << 8 * column
                child.layout, child.parent, child.column = layout, index, column
                child.rank, child.flips, child.left = top & 15, flips, node.left - 1
                if not layout:
                    return size, True
                if child.left < nodes[best].left:
                    best = size
                kept[keeping] = size
                keeping += not met
                size += 1
    return best, exhaustive


@step
def _top(ranks: Ints, column: int, height: int) -> int:
    return height << 4 | int(ranks[column * HEIGHT + height - 1]) if height else _NO_CARD


@step
def _columns_beside(tops: int, rank: int) -> int:
    """Compare all columns at once: a bit in the byte of each one whose card plays on `rank`."""
    exposed, carry = tops & 15 * _EACH_COLUMN, 15 * _EACH_COLUMN
    not_above = (exposed ^ (rank + 1 if rank < _RANKS - 1 else 0) * _EACH_COLUMN) + carry
    not_below = (exposed ^ (rank - 1 if rank else _RANKS - 1) * _EACH_COLUMN) + carry
    return ~(not_above & not_below) & 16 * _EACH_COLUMN


@step
def _narrow(nodes: Record, kept: NDArray[np.int32], width: int, counts: Ints) -> int:
    """Move the `width` layouts with the fewest cards left to the front."""
    for left in range(len(counts)):
        counts[left] = 0
    for index in kept:
        counts[nodes[index].left] += 1
    limit, room = 0, width
    while counts[limit] < room:
        room -= counts[limit]
        limit += 1
    keeping = 0
    for index in kept:
        left = nodes[index].left
        if left < limit or (left == limit and room > 0):
            room -= left == limit
            kept[keeping] = index
            keeping += 1
    return keeping
