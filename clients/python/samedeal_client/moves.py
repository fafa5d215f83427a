"""A run's moves as its player knows them: those that are stored, and those still on their way."""

from collections import deque
from dataclasses import dataclass

from samedeal_protocol.codec import Malformed, decode_message
from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Ack, Refused
from samedeal_protocol.games import GAMES, Board, Move
from samedeal_protocol.secrecy import KnownCards
from samedeal_protocol.views import RunView

from .wire import encode

WINDOW = 128
"""The most moves in flight at once: half of what the server allows."""


@dataclass
class Pending:
    move: Move
    frame: bytes
    readable: bool
    stored: bool = False
    error: Rejected | None = None


class MoveLog:
    """Takes the server's events and hands back frames to send. It does no I/O."""

    stored: list[Move]
    board: Board
    _known: KnownCards
    _sent: int
    """How many of the queued moves have gone down the current socket."""

    def __init__(self, view: RunView) -> None:
        self._run = view["run"]
        self._game = GAMES[view["game"]]
        self._queue: deque[Pending] = deque()
        self._adopt(view)

    def add(self, move: Move, deal: int) -> Pending:
        pending = self._pending(len(self.stored) + len(self._queue) + 1, move, deal)
        self._queue.append(pending)
        return pending

    def frames_due(self) -> list[bytes]:
        frames = []
        while self._sent < min(len(self._queue), WINDOW) and not self._awaiting_unreadable():
            frames.append(self._queue[self._sent].frame)
            self._sent += 1
        return frames

    def acknowledge(self, ack: Ack) -> None:
        self._known.learn(ack["turned"])
        while self._queue and len(self.stored) < ack["seq"]:
            pending = self._queue.popleft()
            pending.stored = True
            self.board = self.board.play(pending.move)
            self.stored.append(pending.move)
            self._sent = max(0, self._sent - 1)

    def resume(self, view: RunView) -> None:
        """Take the server's word for what is stored, and queue again whatever follows from it."""
        self._requeue_from(len(view["moves"]))
        if not self._settle(view):
            self.drop(Rejected("stale", "The run went on elsewhere before this move arrived."))
        self._adopt(view)

    def refuse(self, refused: Refused) -> None:
        view = refused["run"]
        self._settle(view)
        culprit = refused["seq"] - len(view["moves"]) - 1
        self._void_from(max(0, culprit), Rejected(refused["code"], refused["message"]))
        self.drop(Rejected("voided", "The move was not stored."))
        self._adopt(view)

    def refuse_unreadable(self, error: Rejected) -> None:
        if self._awaiting_unreadable():
            self._void_from(self._sent - 1, error)

    def drop(self, error: Rejected) -> None:
        for pending in self._queue:
            pending.error = error
        self._queue.clear()
        self._sent = 0

    def _awaiting_unreadable(self) -> bool:
        """The server's error cannot name a move that it could not read, so none may follow one."""
        return self._sent > 0 and not self._queue[self._sent - 1].readable

    def _void_from(self, index: int, error: Rejected) -> None:
        voided = Rejected("voided", f"An earlier move was refused: {error}")
        while len(self._queue) > index:
            pending = self._queue.pop()
            pending.error = error if len(self._queue) == index else voided
        self._sent = min(self._sent, index)

    def _requeue_from(self, count: int) -> None:
        """A failover to a replica that lagged can lose acknowledged moves. Make them again."""
        if count >= len(self.stored):
            return
        board = self._game.fold(self._known, self.stored[:count])
        lost = []
        for seq, move in enumerate(self.stored[count:], count + 1):
            lost.append(self._pending(seq, move, board.deal))
            board = board.play(move)
        self._queue.extendleft(reversed(lost))
        del self.stored[count:]

    def _settle(self, view: RunView) -> bool:
        """Mark the queued moves that `view` holds. Return whether it holds nothing but ours."""
        if view["moves"][: len(self.stored)] != self.stored:
            return False
        for move in view["moves"][len(self.stored) :]:
            if not self._queue or self._queue[0].move != move:
                return False
            self._queue.popleft().stored = True
        return True

    def _adopt(self, view: RunView) -> None:
        self._known = KnownCards(view["decks"])
        self.stored = list(view["moves"])
        self.board = self._game.fold(self._known, self.stored)
        self._sent = 0

    def _pending(self, seq: int, move: Move, deal: int) -> Pending:
        message = {"type": "move", "run": self._run, "seq": seq, "move": move, "deal": deal}
        frame = encode(message)
        try:
            decode_message(frame)
        except Malformed:
            return Pending(move, frame, readable=False)
        return Pending(move, frame, readable=True)
