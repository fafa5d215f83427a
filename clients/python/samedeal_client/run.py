"""A player's own run: the board, the moves and the result."""

from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Event, Hint
from samedeal_protocol.games import GAMES, Board, Move
from samedeal_protocol.views import Result, RunView

from .link import Link
from .moves import MoveLog


class Run:
    def __init__(self, link: Link, view: RunView) -> None:
        self.id = view["run"]
        self.game = GAMES[view["game"]]
        self.mode = view["mode"]
        self.date = view["date"]
        self.seed_hash = view["seed_hash"]
        self.starts_at = view["starts_at"]
        self.deadline_at = view["deadline_at"]
        self.best = view["best"]
        self.result = view["result"]
        self.over = self.result is not None
        self._link = link
        self._log = MoveLog(view)
        self._hint: Hint | None = None
        # Moves go only down the socket that the run was last given to.
        self._wire = link.wire

    @property
    def board(self) -> Board:
        """The position after the acknowledged moves, with ``??`` for each unseen card."""
        return self._log.board

    @property
    def moves(self) -> list[Move]:
        """The acknowledged moves."""
        return list(self._log.stored)

    @property
    def legal_moves(self) -> list[Move]:
        return self.board.legal_moves()

    @property
    def cards(self) -> int:
        return self.board.cards

    @property
    def score(self) -> int | None:
        """The score so far. One that depends on the server's clock is null until the result."""
        if self.result:
            return self.result["score"]
        return None if self.board.won else self.game.score(self.cards, 0)

    async def play(self, move: Move, *, deal: int | None = None) -> None:
        """Make a move, and return once it is stored. Concurrent calls are sent in call order.

        The move is meant for the deal now on `board`, unless `deal` names another.
        """
        if self.over:
            raise _run_over()
        if self._link.failure:
            raise self._link.failure.with_traceback(None)
        pending = self._log.add(move, self.board.deal if deal is None else deal)
        self._send_due()
        await self._link.until(lambda: pending.stored or pending.error)
        if pending.error:
            raise pending.error.with_traceback(None)

    async def finished(self) -> Result:
        await self._link.until(lambda: self.over)
        if self.result is None:
            raise Rejected("run_over", "The run ended while this client was away.")
        return self.result

    async def resign(self) -> Result:
        """End the run, unless it has ended already."""
        if not self.over:
            try:
                await self._link.request({"type": "resign", "run": self.id}, lambda: self.over)
            except Rejected as error:
                if error.code != "run_over":
                    raise
        return await self.finished()

    async def hint(self) -> Hint:
        """In practice, ask what the solver makes of the position."""
        if self.over:
            raise _run_over()
        earlier = self._hint
        await self._link.request({"type": "hint"})
        await self._link.until(lambda: self._hint is not earlier)
        assert self._hint
        return self._hint

    def receive(self, event: Event) -> None:
        if event["type"] == "ack":
            self._log.acknowledge(event)
        elif event["type"] == "snapshot":
            self._wire = self._link.wire
            self._log.resume(event["run"])
            if result := event["run"]["result"]:
                self.end(result)
            else:
                # A failover can lose a run's ending.
                self.over, self.result = False, None
        elif event["type"] == "refused" and event["run"]["run"] == self.id:
            self._log.refuse(event)
        elif event["type"] == "finished" and event["result"]["run"] == self.id:
            self.end(event["result"])
        elif event["type"] == "hint":
            self._hint = event
        elif event["type"] == "error" and event["code"] == "malformed":
            # A move's other errors come with a refusal, a snapshot or a hang-up that settles it.
            self._log.refuse_unreadable(Rejected(event["code"], event["message"]))
        self._send_due()

    def end(self, result: Result | None) -> None:
        """Close the run. Without a result, it ended unseen and its room has moved on."""
        self.over = True
        self.result = result or self.result
        self._log.drop(_run_over())

    def _send_due(self) -> None:
        if self._wire and self._wire.alive:
            for frame in self._log.frames_due():
                self._wire.send(frame)


def _run_over() -> Rejected:
    return Rejected("run_over", "The run is over.")
