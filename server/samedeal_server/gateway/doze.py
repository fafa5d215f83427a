"""Under load, let frames gather in the kernel and read many at a time.

An event loop wakes for every frame. Each wake-up costs a context switch and cold caches, and a
move must wait for the journal's next batch anyway. So while moves are coming fast, the loop works
in short bursts and sleeps between them, on purpose without yielding.
"""

import asyncio
import time

from ..play.journal import Journal

BUSY_MOVES_A_SECOND = 1_000
_CHECK_S = 0.25
_PERIOD_S = 0.005
_TURNS = 6
"""Turns of the loop in a burst: enough to take a reply from Redis and send the next batch."""


async def doze_when_busy(journal: Journal) -> None:
    busy = False
    while True:
        began, moves = time.monotonic(), journal.moves
        if not busy:
            await asyncio.sleep(_CHECK_S)
        while busy and (woke := time.monotonic()) < began + _CHECK_S:
            for _ in range(_TURNS):
                await asyncio.sleep(0)
            time.sleep(max(woke + _PERIOD_S - time.monotonic(), 0))  # noqa: ASYNC251
        busy = journal.moves - moves >= BUSY_MOVES_A_SECOND * (time.monotonic() - began)
