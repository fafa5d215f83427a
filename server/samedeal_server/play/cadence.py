"""When the journal's next batch leaves.

A batch has a fixed cost, and so has every wake-up of the event loop: a context switch and cold
caches. A move must wait for its batch anyway. So while moves are coming fast, the whole process
dozes between batches, on purpose without yielding, and frames gather in the kernel meanwhile.
Events that would fall due in a doze go before it, together with the news of the last batch.
"""

import asyncio
import time

from .outlet import Wheel

DOZE_S = 0.0143
"""The time from one batch to the next while busy. Ten of them fit in a score's 150 ms."""
BUSY_MOVES_A_SECOND = 1_500


class Cadence:
    def __init__(self, interval_s: float, wheel: Wheel) -> None:
        self._wheel = wheel
        self._interval_s = interval_s
        self._began = self._began_before = 0.0
        self._dozed = False

    def begin(self) -> float:
        """Return when this batch began, on the monotonic clock: after a doze, at the waking."""
        now = time.monotonic()
        if not self._dozed or now - self._began > DOZE_S:
            self._began = now
        return self._began

    async def rest(self, batch_size: int) -> None:
        gathered_s = max(self._began - self._began_before, self._interval_s)
        self._began_before = self._began
        self._dozed = batch_size >= BUSY_MOVES_A_SECOND * gathered_s
        if self._dozed:
            asyncio.get_running_loop().call_soon(self._wheel.flush_before, self._began + DOZE_S)
            await _turn_loop()
            time.sleep(max(self._began + DOZE_S - time.monotonic(), 0))  # noqa: ASYNC251
            self._began = time.monotonic()
            await _turn_loop()
        else:
            await asyncio.sleep(self._began + self._interval_s - time.monotonic())


async def _turn_loop() -> None:
    """Twice, so that sockets are written before a doze and read after it."""
    await asyncio.sleep(0)
    await asyncio.sleep(0)
