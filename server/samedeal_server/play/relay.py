"""Carries runs' progress to the other server processes, and from them."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from ..tasks import Coalesced
from .cadence import DOZE_S
from .context import Context

RELAY_S = 0.025
"""The least time between two messages."""


class Report(NamedTuple):
    room: str
    run: str
    epoch: int
    seq: int
    event: bytes
    due: float
    """When viewers must have it: on the monotonic clock here, and from now in a message."""


class Relay:
    def __init__(self, context: Context, deliver: Callable[[Report], None]) -> None:
        self.bus = context.store.bus
        self._deliver = deliver
        self._unsent: dict[str, Report] = {}
        self._send_soon = Coalesced(context.tasks, self._send)
        self.bus.on("progress", self._receive)

    def report(self, report: Report) -> None:
        if (earlier := self._unsent.get(report.run)) and earlier.due < report.due:
            report = report._replace(due=earlier.due)
        self._unsent[report.run] = report
        self._send_soon()

    async def _send(self) -> None:
        now, reports, self._unsent = monotonic(), self._unsent.values(), {}
        await self.bus.tell_peers("progress", [(*each[:-1], each.due - now) for each in reports])
        await asyncio.sleep(RELAY_S)

    def _receive(self, reports: list[tuple[str, str, int, int, bytes, float]]) -> None:
        # The message may have waited out a doze.
        now = monotonic() - DOZE_S
        for room, run, epoch, seq, event, within_s in reports:
            self._deliver(Report(room, run, epoch, seq, event, now + within_s))
