"""One racer's progress, on its way to the rest of the room."""

from __future__ import annotations

from collections.abc import Iterable
from time import monotonic

from samedeal_protocol.codec import encode_event

from . import sight
from .held_run import HeldRun
from .outlet import Outlet, broadcast
from .relay import Relay, Report
from .run import Mark

SCORE_S = 0.134
"""How long a new score may wait to share a frame. With a doze before its batch, under 150 ms."""
OUTLINE_S = 1
"""The same for a move that changes only the size of a pile."""


class SeatFeed:
    __slots__ = ("_epoch", "_relay", "_viewers", "index", "latest", "seq")

    def __init__(self, index: int, viewers: Iterable[Outlet], relay: Relay) -> None:
        self.index = index
        self._viewers = viewers
        self._relay = relay
        self._epoch = self.seq = 0
        self.latest = b""
        """The encoded event that was last passed on."""

    def report(self, held: HeldRun, scored: bool, sent: float) -> None:
        """Tell rivals and watchers, here and elsewhere, of a run's newly stored moves."""
        epoch, mark, mover = held.epoch, held.mark, held.visitor
        event = encode_event(sight.progress(self.index, mark))
        due = sent + (SCORE_S if scored else OUTLINE_S)
        self.post(epoch, mark.seq, event, due, mover.outlet if mover else None)
        if self._relay.bus.has_peers:
            spec = held.run.spec
            self._relay.report(Report(spec.room or "", spec.id, epoch, mark.seq, event, due))

    def show(self, epoch: int, mark: Mark) -> None:
        """Tell those here of a run that was read from the store."""
        event = encode_event(sight.progress(self.index, mark))
        self.post(epoch, mark.seq, event, monotonic() + SCORE_S)

    def post(
        self, epoch: int, seq: int, event: bytes, due: float, mover: Outlet | None = None
    ) -> None:
        """Pass progress on to everyone but its maker, unless newer has been seen."""
        if (epoch, seq) > (self._epoch, self.seq) or not self.latest:
            self._epoch, self.seq, self.latest = epoch, seq, event
            broadcast(self._viewers, event, due, mover)
