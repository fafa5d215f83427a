"""A run in the hands of one connection: check a move, journal it, and only then acknowledge it."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Protocol

from samedeal_protocol.codec import encode_event
from samedeal_protocol.errors import Rejected
from samedeal_protocol.records import GRACE_MS
from samedeal_protocol.requests import Play
from samedeal_protocol.views import Ending, Result, RunView

from .. import metrics
from ..clock import Alarm
from ..store.records import Outcome
from ..store.runs import Append, entry
from . import sight
from .run import Run
from .visitor import Visitor

if TYPE_CHECKING:
    from .holdings import Holdings

MAX_UNANSWERED = 256
LAZY_ACK_S = 1
_RETRY_S = 0.05


class Audience(Protocol):
    def report(self, held: HeldRun, scored: bool, sent: float) -> None:
        """Hear that more of a run is stored, if that changed its score, and when its batch left."""


class HeldRun:
    __slots__ = (
        "_alarm",
        "_audience",
        "_best",
        "_holdings",
        "_lazy",
        "_outgoing",
        "_queued",
        "_refusal",
        "_settled",
        "_shown",
        "_voiding",
        "closing",
        "epoch",
        "holder",
        "mark",
        "outcome",
        "run",
        "run_id",
        "visitor",
    )

    def __init__(
        self,
        holdings: Holdings,
        visitor: Visitor,
        run: Run,
        holder: str,
        epoch: int,
        best: Result | None,
        outcome: Outcome | None,
        audience: Audience,
    ) -> None:
        self._holdings = holdings
        self.visitor: Visitor | None = visitor
        self.run, self.run_id = run, run.spec.id
        self.holder = holder
        self.epoch = epoch
        self.outcome = outcome
        self.mark = run.head
        """What is stored. The run's head is ahead of it by the moves not yet acknowledged."""
        self._outgoing = run.head
        self._best = best
        self._audience = audience
        self._alarm: Alarm | None = None
        self.closing: asyncio.Task[None] | None = None
        self._settled: asyncio.Event | None = None
        self._refusal: tuple[int, Rejected] | None = None
        self._shown = self._queued = self._voiding = False
        self._lazy = True

    def show(self) -> None:
        """Send the cards, as soon as the run has started."""
        clock = self._holdings.context.clock
        if clock.now() < self.run.starts_at:
            self._set_alarm(clock.at(self.run.starts_at, self.show))
        elif self.visitor:
            self._shown = True
            self.visitor.tell({"type": "snapshot", "run": self._view(self.visitor)})
            self.set_deadline(self.run.deadline_at)
            if self.mark.board.won:
                self.close("won")

    def set_deadline(self, deadline_at: int) -> None:
        self.run.deadline_at = deadline_at
        if self._shown and not self.outcome:
            clock = self._holdings.context.clock
            self._set_alarm(clock.at(deadline_at + GRACE_MS + 1, lambda: self.close("time")))

    def submit(self, play: Play, now_at: int) -> None:
        if not self._shown:
            raise Rejected("wrong_phase", "The run has not started.")
        seq, made = play.seq, self.run.head.seq
        if self._refusal or (self._voiding and seq > made + 1):
            raise Rejected("voided", f"Move {seq} was dropped: one before it was refused.")
        try:
            if seq > made and (self.closing or self.outcome):
                raise Rejected("run_over", "This run is over.")
            if made - self.mark.seq >= MAX_UNANSWERED:
                raise Rejected("busy", f"{MAX_UNANSWERED} moves are already waiting to be stored.")
            self.run.accept(play, now_at)
        except Rejected as reason:
            self._refuse(seq, reason)
            return
        self._voiding = False
        if seq > self.mark.seq:
            self._lazy &= play.lazy
            if not self._queued:
                self._queued = True
                self._holdings.journal.enqueue(self)
        elif self.visitor:
            self.visitor.tell(sight.ack(self.run, self.mark, self.mark))

    def outgoing(self) -> Append:
        """Hand the journal every move not yet stored. It answers with `stored` or `fenced`."""
        run, first = self.run, self.mark.seq
        self._outgoing = run.head
        item: Append = [self.run_id, self.holder, run.head.seq]
        for index in range(first, run.head.seq):
            item.append(entry(run.times[index], run.moves[index]))
        return item

    def stored(self, sent: float) -> int:
        before, after = self.mark, self._outgoing
        self.mark = after
        if self.visitor:
            ack = sight.ack(self.run, before, after)
            due = sent + LAZY_ACK_S if self._lazy and not ack["turned"] else 0
            self.visitor.outlet.send(encode_event(ack), due)
        self._audience.report(self, after.board.cards != before.board.cards, sent)
        if self.run.head is after:
            self._settle()
            if self._refusal:
                self._refuse(*self._refusal)
            if after.board.won:
                self.close("won")
        else:
            self._holdings.journal.enqueue(self)
        return after.seq - before.seq

    def fenced(self) -> None:
        """The store's run is no longer this one, so nothing past `mark` will ever be stored."""
        self._settle()
        self._holdings.context.tasks.spawn(self.reconcile())

    async def settled(self) -> None:
        """Wait until no move is on its way to the store."""
        if self._queued:
            self._settled = self._settled or asyncio.Event()
            await self._settled.wait()

    def close(self, ending: Ending) -> asyncio.Task[None]:
        """Take no more moves, store those taken, and seal the run, however long Redis is away."""
        if self.closing is None:
            self.closing = self._holdings.context.tasks.spawn(self._seal(ending))
        return self.closing

    async def resign(self) -> None:
        await asyncio.shield(self.close("resigned"))

    async def reconcile(self) -> None:
        """Learn who has sealed or taken the run, and tell the player."""
        try:
            stored = await self._holdings.context.store.runs.read(self.run_id)
        except Rejected:
            stored = None
        if not self.visitor or self.outcome:
            return
        if stored and stored.epoch > self.epoch:
            self.visitor.displace()
        elif stored and stored.outcome and stored.length == self.mark.seq == self.run.head.seq:
            self._finish(stored.outcome)
        else:
            # Sealed short of our moves, or a failover lost some. A snapshot puts either right.
            self.visitor.outlet.restart()

    async def verify(self) -> None:
        """After an outage, find what a failover lost without waiting for the next move to."""
        visitor, seq, sealed = self.visitor, self.mark.seq, self.outcome
        stored = await self._holdings.context.store.runs.read(self.run_id)
        if stored is None or stored.length < seq or (sealed and not stored.outcome):
            if visitor:
                visitor.outlet.restart()
        elif stored.holder != self.holder or (stored.outcome and not self.closing):
            await self.reconcile()

    def release(self) -> None:
        """Part from the connection. Moves already taken are still stored."""
        if self.visitor:
            self.visitor.held = None
            self.visitor = None
            self._set_alarm(None)
            self._holdings.forget(self)

    async def _seal(self, ending: Ending) -> None:
        await self.settled()
        holdings = self._holdings
        while not self.outcome:
            try:
                seq = self.run.head.seq
                outcome = await holdings.sealer.seal(self.run, self.holder, seq, ending)
            except Rejected:
                await asyncio.sleep(_RETRY_S)
                await holdings.context.store.link.available()
                continue
            if outcome is None or outcome.seq != seq:
                return await self.reconcile()
            self._finish(outcome)
        return None

    def _finish(self, outcome: Outcome) -> None:
        if self.visitor and not self.outcome:
            self.visitor.tell({"type": "finished", "result": outcome.result})
        self.outcome = outcome
        self._set_alarm(None)

    def _refuse(self, seq: int, reason: Rejected) -> None:
        """Refuse a move once those before it are stored, so that the board shown is stored too."""
        self._voiding = True
        self._refusal = (seq, reason) if self._queued else None
        if self.visitor and not self._queued:
            metrics.REJECTIONS.labels(reason.code).inc()
            self.visitor.tell(
                {
                    "type": "refused",
                    "seq": seq,
                    "code": reason.code,
                    "message": reason.message,
                    "run": self._view(self.visitor),
                }
            )

    def _settle(self) -> None:
        self._queued, self._lazy = False, True
        if self._settled:
            self._settled.set()
            self._settled = None

    def _view(self, visitor: Visitor) -> RunView:
        visitor.outlet.charge(self.mark.seq // 100)
        return sight.own_run(self.run, self.mark, self._best, self.outcome)

    def _set_alarm(self, alarm: Alarm | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = alarm
