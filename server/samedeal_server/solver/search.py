"""What a game's search must provide."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from samedeal_protocol.cards import Deck
from samedeal_protocol.games import Board, Move
from samedeal_protocol.views import Verdict

from .budget import Budget


class Finding(NamedTuple):
    verdict: Verdict
    moves: list[Move]
    best: int | None = None
    """The cards that `moves` end with, in a game where a lost deal still scores."""


class Search(ABC):
    """The solver of one deal. What it learns about one position may speed up the next."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def solve(self, board: Board, budget: Budget) -> Finding:
        """Find a line, and hold it to the rules."""
        finding = self.find(board, budget)
        for move in finding.moves:
            board = board.play(move)
        if finding.best is None:
            kept = board.won == (finding.verdict == "winnable")
        else:
            kept = board.cards == finding.best
        if not kept:
            raise RuntimeError("The solver's line does not end as it claims.")
        return finding

    @abstractmethod
    def find(self, board: Board, budget: Budget) -> Finding:
        """Say `unwinnable` only after an exhaustive search, and `unknown` if the budget ends."""
