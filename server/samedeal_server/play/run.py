"""A run: the rules folded over its moves. It decides which moves count, with time passed in."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, Board, Move
from samedeal_protocol.records import GRACE_MS
from samedeal_protocol.requests import Play
from samedeal_protocol.shuffle import seeded_shoe

from ..store.records import RunSpec
from ..store.runs import StoredRun
from ..tasks import paced

MAX_MOVES = 10_000


class Mark(NamedTuple):
    """A run as it stood after move `seq`."""

    seq: int
    board: Board
    reached_ms: int


class Run:
    __slots__ = ("deadline_at", "game", "head", "moves", "shoe", "spec", "times")

    def __init__(self, spec: RunSpec, deadline_at: int) -> None:
        self.spec = spec
        self.deadline_at = deadline_at
        self.game = GAMES[spec.game]
        self.shoe = seeded_shoe(spec.seed)
        self.moves: list[Move] = []
        self.times = array("I")
        self.head = Mark(0, self.game.start(self.shoe), 0)

    @classmethod
    async def folded(cls, stored: StoredRun) -> Run:
        run = cls(stored.spec, stored.deadline_at)
        async for time_ms, move in paced(stored.moves, every=250):
            # A ghost's moves were all stored at the start, but the host may have ended the round.
            if stored.spec.recorded and time_ms > run.last_ms:
                break
            run.apply(time_ms, move)
        return run

    @property
    def last_ms(self) -> int:
        """The latest time that a move can have."""
        return self.deadline_at + GRACE_MS - self.spec.starts_at

    def accept(self, play: Play, now_at: int) -> bool:
        """Make the move or raise `Rejected`. Return False for a repeat of one already made."""
        made, board, _ = self.head
        if play.seq != made + 1:
            if not 1 <= play.seq <= made:
                raise Rejected("out_of_order", f"The next move is {made + 1}, not {play.seq}.")
            if (earlier := self.moves[play.seq - 1]) != play.move:
                raise Rejected("stale", f"Move {play.seq} has been made, and was {earlier}.")
            return False
        if now_at > self.deadline_at + GRACE_MS:
            raise Rejected("run_over", "Time is up.")
        if board.won:
            raise Rejected("run_over", "This run is won.")
        if play.deal != board.deal:
            raise Rejected("stale", f"That was for deal {play.deal}, and this is {board.deal}.")
        if made >= MAX_MOVES:
            raise Rejected("too_many_moves", f"A run can have at most {MAX_MOVES:,} moves.")
        # Two processes' clocks can differ a little, and a run's times must not go back.
        self.apply(max(now_at - self.spec.starts_at, self.times[-1] if made else 0), play.move)
        return True

    def apply(self, time_ms: int, move: Move) -> None:
        made, before, reached_ms = self.head
        board = before.play(move)
        self.moves.append(sys.intern(move))
        self.times.append(time_ms)
        self.head = Mark(made + 1, board, reached_ms if board.cards == before.cards else time_ms)

    def boards(self) -> Iterator[Board]:
        """The opening position, then the one after each move."""
        board = self.game.start(self.shoe)
        yield board
        for move in self.moves[:]:
            board = board.play(move)
            yield board
