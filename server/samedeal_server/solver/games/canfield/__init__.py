"""Canfield: whether a position can be won, and how.

Search times are heavy-tailed, so this makes many short searches in different orders. They share
one table of lost positions, and so add up to a single exhaustive search.
"""

import numpy as np

from samedeal_protocol.cards import Deck
from samedeal_protocol.games import TURN, Board, Move
from samedeal_protocol.games.base import bits
from samedeal_protocol.games.canfield import BASE, TURNED_AT_ONCE, Canfield

from ...budget import Budget
from ...jit import Records
from ...search import Finding, Search
from ..table import empty_table, with_room
from .columns import NUMBERS, pack_column, pack_foundations
from .exact import LOST, STOPPED, search
from .position import DEAL, POSITION, STACK_SIZE, WASTE, index_deal
from .restarts import EFFORT

FIRST_NODES = 300
"""The positions that the first try may expand. Each later try gets one more, up to the most."""
MOST_NODES = 20_000

_SOURCES, _TARGETS = "1234rw", "1234f"


class CanfieldSearch(Search):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        numbers = NUMBERS[deck[BASE][0]]
        self._cards = [numbers[card] for card in deck]
        self._deal = np.zeros(1, DEAL)
        self._deal["cards"] = self._cards
        index_deal(self._deal)
        self._table = empty_table()
        self._nodes = 0

    def find(self, board: Board, budget: Budget) -> Finding:
        assert isinstance(board, Canfield)
        stack, scratch = np.empty((2, STACK_SIZE), POSITION)
        stack[:1] = self._position(board)
        effort = np.zeros(1, EFFORT)
        allowance, nodes = effort["nodes"], FIRST_NODES
        while budget.lasts():
            allowance[0] = nodes
            self._nodes += nodes
            nodes = min(nodes + 1, MOST_NODES)
            self._table = with_room(self._table, self._nodes)
            top = search(self._deal, stack, scratch, self._table, effort)
            if top == LOST:
                return Finding("unwinnable", [])
            if top != STOPPED:
                stack["expanded"][top] = True
                return Finding("winnable", _line(board, stack[1 : top + 1]))
        return Finding("unknown", [])

    def _position(self, board: Canfield) -> Records:
        def numbered(piles: tuple[tuple[int, ...], ...]) -> list[list[int]]:
            return [[self._cards[slot] for slot in pile] for pile in piles]

        position = np.zeros(1, POSITION)
        position["columns"] = [pack_column(column) for column in numbered(board.columns)]
        position["foundations"] = pack_foundations(numbered(board.foundations))
        position["talon"] = bits(board.talon)
        position["spare"] = bits(self._cards[slot] for slot in board.talon)
        position["reserve"] = board.reserve
        # Once the waste is in step with the next pass, turning changes nothing. Every such
        # position must get the same line, or hints could send a player round the stock for ever.
        if board.waste % TURNED_AT_ONCE and board.waste < len(board.talon):
            position["waste"] = board.waste
        return position


def _line(board: Canfield, stack: Records) -> list[Move]:
    """Spell out the path through the stack, with the turns that reach each waste card."""
    moves = []
    size, waste = len(board.talon), board.waste
    fields = (stack[field].tolist() for field in ("expanded", "source", "target", "waste"))
    for on_path, source, target, waste_after in zip(*fields, strict=True):
        if not on_path:
            continue
        if source == WASTE:
            while waste != waste_after + 1:
                waste = min(waste + TURNED_AT_ONCE, size) if waste < size else 0
                moves.append(TURN)
            size, waste = size - 1, waste_after
        moves.append(_SOURCES[source] + _TARGETS[target])
    return moves
