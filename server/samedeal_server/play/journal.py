"""Takes the queued moves of all runs to Redis, in one call every few milliseconds."""

from __future__ import annotations

import asyncio
import logging
from time import monotonic
from typing import TYPE_CHECKING

from .. import metrics
from ..store import StoreAway
from ..store.runs import Append
from .context import Context

if TYPE_CHECKING:
    from .held_run import HeldRun

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self.interval_s = context.settings.journal_interval_ms / 1000
        self.moves = 0
        """How many it has stored."""
        self._waiting: list[HeldRun] = []
        self._busy = asyncio.Event()

    def enqueue(self, held: HeldRun) -> None:
        if not self._waiting:
            self._busy.set()
        self._waiting.append(held)

    async def run(self) -> None:
        while True:
            await self._busy.wait()
            began = monotonic()
            runs, self._waiting = self._waiting, []
            self._busy.clear()
            try:
                await self._store_moves(runs, began)
            except Exception:
                # Every run depends on this loop. These players resume from what is stored.
                log.exception("background work failed")
                for held in runs:
                    held.fenced()
            # Timers count in whole milliseconds, and one that is late would skip a whole doze.
            await asyncio.sleep(began + self.interval_s - monotonic() - 0.001)

    async def _store_moves(self, runs: list[HeldRun], began: float) -> None:
        failed = set(await self._append([held.outgoing() for held in runs]))
        metrics.JOURNAL_SECONDS.observe(monotonic() - began)
        moves = 0
        for index, held in enumerate(runs):
            if index in failed:
                held.fenced()
            else:
                moves += held.stored(began)
        self.moves += moves
        metrics.MOVES.inc(moves)

    async def _append(self, batch: list[Append]) -> list[int]:
        while True:
            try:
                return await self._store.runs.append(batch)
            except StoreAway:
                await self._store.link.available()
