"""Takes the queued moves of all runs to Redis, in one call every few milliseconds."""

from __future__ import annotations

import asyncio
import logging
from time import monotonic
from typing import TYPE_CHECKING

from .. import metrics
from ..store import StoreAway
from ..store.runs import Append
from .cadence import Cadence
from .context import Context
from .outlet import Wheel

if TYPE_CHECKING:
    from .held_run import HeldRun

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, context: Context, wheel: Wheel) -> None:
        self._store = context.store
        self._cadence = Cadence(context.settings.journal_interval_ms / 1000, wheel)
        self._waiting: list[HeldRun] = []
        self._busy = asyncio.Event()

    def enqueue(self, held: HeldRun) -> None:
        if not self._waiting:
            self._busy.set()
        self._waiting.append(held)

    async def run(self) -> None:
        while True:
            await self._busy.wait()
            began = self._cadence.begin()
            runs, self._waiting = self._waiting, []
            self._busy.clear()
            try:
                await self._store_moves(runs, began)
            except Exception:
                # Every run depends on this loop. These players resume from what is stored.
                log.exception("background work failed")
                for held in runs:
                    held.fenced()
            await self._cadence.rest(len(runs))

    async def _store_moves(self, runs: list[HeldRun], began: float) -> None:
        failed = set(await self._append([held.outgoing() for held in runs]))
        metrics.JOURNAL_SECONDS.observe(monotonic() - began)
        moves = 0
        for index, held in enumerate(runs):
            if index in failed:
                held.fenced()
            else:
                moves += held.stored(began)
        metrics.MOVES.inc(moves)

    async def _append(self, batch: list[Append]) -> list[int]:
        while True:
            try:
                return await self._store.runs.append(batch)
            except StoreAway:
                await self._store.link.available()
