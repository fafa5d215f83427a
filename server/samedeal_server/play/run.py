"""A run: the rules folded over its moves. It decides which moves count, with time passed in."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator

from msgspec import Struct

from samedeal_protocol.cards import Deck
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, Board, Move
from samedeal_protocol.records import GRACE_MS
from samedeal_protocol.requests import Play
from samedeal_protocol.shuffle import seeded_shoe

from ..store.records import RunSpec
from ..store.runs import StoredRun
from ..tasks import paced

MAX_MOVES = 10_000


class Mark(Struct, frozen=True, gc=False):
    """A run as it stood after move `seq`."""

    seq: int
    board: Board
    reached_ms: int


class Run:
    __slots__ = ("deadline_at", "game", "head", "moves", "shoe", "spec", "starts_at", "times")

    def __init__(self, spec: RunSpec, deadline_at: int) -> None:
        self.spec = spec
        self.starts_at, self.deadline_at = spec.starts_at, deadline_at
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
        return self.deadline_at + GRACE_MS - self.starts_at

    def accept(self, play: Play, now_at: int) -> None:
        """Make the move, unless it repeats one already made, or raise `Rejected`."""
        seq, made, board = play.seq, self.head.seq, self.head.board
        if seq != made + 1:
            if not 1 <= seq <= made:
                raise Rejected("out_of_order", f"The next move is {made + 1}, not {seq}.")
            if (earlier := self.moves[seq - 1]) != play.move:
                raise Rejected("stale", f"Move {seq} has been made, and was {earlier}.")
            return
        if now_at > self.deadline_at + GRACE_MS:
            raise Rejected("run_over", "Time is up.")
        if board.won:
            raise Rejected("run_over", "This run is won.")
        if play.deal != board.deal:
            raise Rejected("stale", f"That was for deal {play.deal}, and this is {board.deal}.")
        if made >= MAX_MOVES:
            raise Rejected("too_many_moves", f"A run can have at most {MAX_MOVES:,} moves.")
        time_ms = now_at - self.starts_at
        # Two processes' clocks can differ a little, and a run's times must not go back.
        earliest_ms = self.times[-1] if made else 0
        self.apply(time_ms if time_ms > earliest_ms else earliest_ms, play.move)

    def apply(self, time_ms: int, move: Move) -> None:
        head = self.head
        board = head.board.play(move)
        self.moves.append(sys.intern(move))
        self.times.append(time_ms)
        reached_ms = head.reached_ms if board.cards == head.board.cards else time_ms
        self.head = Mark(head.seq + 1, board, reached_ms)

    def deck(self, deal: int) -> Deck:
        """Like `shoe`, but the deal on the table needs no look-up."""
        board = self.head.board
        return board.deck if deal == board.deal else self.shoe(deal)

    def boards(self) -> Iterator[Board]:
        """The opening position, then the one after each move."""
        board = self.game.start(self.shoe)
        yield board
        for move in self.moves[:]:
            board = board.play(move)
            yield board
