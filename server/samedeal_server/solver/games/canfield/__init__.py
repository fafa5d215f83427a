"""Canfield: whether a position can be won, and how."""

from itertools import count

import numpy as np

from samedeal_protocol.cards import Deck
from samedeal_protocol.games import TURN, Board, Move
from samedeal_protocol.games.base import bits
from samedeal_protocol.games.canfield import BASE, TURNED_AT_ONCE, Canfield

from ...budget import Budget
from ...search import Finding, Search
from ..table import empty_table, with_room
from .columns import NUMBERS
from .exact import EFFORT, LOST, search
from .position import DEAL, POSITION, index_deal

W = [0, 20, 10, 100, 30, 40, 50, 2] + [0] * 16
P = dict(first=400, grow=1.3, cap=20000, noise=40, oracle=1)


class CanfieldSearch(Search):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        numbers = NUMBERS[deck[BASE][0]]
        self._cards = [numbers[card] for card in deck]
        self._deal = np.zeros(1, DEAL)
        self._deal["cards"] = self._cards
        index_deal(self._deal)
        self._table = empty_table()
        self.expanded = 0

    def find(self, board: Board, budget: Budget) -> Finding:
        assert isinstance(board, Canfield)
        stack, scratch = np.empty(8192, POSITION), np.empty(4096, POSITION)
        stack[0] = self._position(board)
        effort = self.effort = np.zeros(1, EFFORT)
        effort["w"] = W
        for attempt in count():
            if not budget.lasts():
                break
            nodes = int(min(P["first"] * P["grow"] ** min(attempt, 50), P["cap"]))
            self.expanded += nodes
            self._table = with_room(self._table, self.expanded)
            effort["left"], effort["noise"], effort["oracle"] = (
                nodes,
                P["noise"] * (attempt > 0),
                attempt >= P["oracle"],
            )
            top = search(self._deal, stack, scratch, self._table, effort)
            if top == LOST:
                return Finding("unwinnable", [])
            if top >= 0:
                path = stack[: top + 1]
                path["key"][top] = 1
                return Finding(
                    "winnable", _spelled(board, path["move"][path["key"] != 0][1:].tolist())
                )
        self.stack = stack
        return Finding("unknown", [])

    def _position(self, board: Canfield) -> tuple[object, ...]:
        cards = self._cards
        columns = [
            sum((cards[slot] & 1) << depth for depth, slot in enumerate(reversed(pile))) << 11
            | len(pile) << 5
            | cards[pile[-1]] >> 1
            if pile
            else 0
            for pile in board.columns
        ]
        foundations = sum(
            len(pile) << 4 * (cards[pile[0]] & 3) for pile in board.foundations if pile
        )
        spare = bits(cards[slot] for slot in board.talon)
        return (columns, foundations, board.reserve, bits(board.talon), spare, board.waste, 0, 0, 0)


def _spelled(board: Canfield, plays: list[int]) -> list[Move]:
    moves = []
    size, waste = len(board.talon), board.waste
    for play in plays:
        if turned := play >> 6:
            while waste != turned:
                waste = min(waste + TURNED_AT_ONCE, size) if waste < size else 0
                moves.append(TURN)
            size, waste = size - 1, waste - 1
        moves.append("1234rw"[play >> 3 & 7] + "1234f"[play & 7])
    return moves
