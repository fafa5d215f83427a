"""What the pool and its workers say to each other, as pickles over a private pipe."""

import pickle
import struct
from typing import Literal, NamedTuple, TypeAlias

from samedeal_protocol.cards import Deck
from samedeal_protocol.documents import Analysis
from samedeal_protocol.games import Move, game_named
from samedeal_protocol.views import Verdict

Lane: TypeAlias = Literal["dealing", "analysis"]
"""A worker holds one job in each lane. Its analysis pauses while it has a deal to prove."""

LANES: tuple[Lane, ...] = ("dealing", "analysis")
HEADER = struct.Struct("!I")


class Solution(NamedTuple):
    verdict: Verdict
    moves: list[Move]
    """The line from the position asked about, already replayed through the rules."""
    best: int | None
    """In a game scored by cards: the most that the deal can end with, if that was decided."""
    cpu_ms: float


class SolveJob(NamedTuple):
    game: str
    deck: Deck
    moves: tuple[Move, ...]
    budget_ms: int


class ReviewJob(NamedTuple):
    game: str
    decks: tuple[Deck, ...]
    moves: tuple[Move, ...]
    budget_ms: int

    def undecided(self) -> Analysis:
        if game_named(self.game).proved_deals:
            return Analysis(outcome="unknown", mistake=None, best=[])
        return Analysis(outcome=None, mistake=None, best=[None] * len(self.decks))


Job: TypeAlias = SolveJob | ReviewJob


def frame(lane: Lane | None, content: object) -> bytes:
    """To a worker, `content` is a job, or None to cancel one. From it, `content` is the answer.

    A worker's first frame has no lane, and says that it is ready.
    """
    body = pickle.dumps((lane, content))
    return HEADER.pack(len(body)) + body
