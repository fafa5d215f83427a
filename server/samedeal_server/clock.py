"""The server's time: Redis's clock, followed on this process's monotonic one."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from math import floor
from time import monotonic

_JUMP_MS = 10
"""A correction past this re-arms every alarm."""


class Clock:
    def __init__(self) -> None:
        self._offset_ms = 0.0
        self._skew_ms = 0
        self._alarms: set[Alarm] = set()

    def now(self) -> int:
        return floor(monotonic() * 1000 + self._offset_ms)

    def follow(self, redis_at: float, sent: float, received: float) -> None:
        """Take a reading that Redis made between two `monotonic` times.

        The clock moves only as far as the reading proves it wrong, so a slow reply does no harm.
        """
        redis_at += self._skew_ms
        earliest, latest = redis_at - received * 1000, redis_at - sent * 1000
        self._shift(min(max(self._offset_ms, earliest), latest) - self._offset_ms)

    def advance(self, ms: int) -> None:
        """Run ahead of Redis from now on. This is how tests pass time."""
        self._skew_ms += ms
        self._shift(ms)

    def at(self, due_at: int, callback: Callable[[], object]) -> Alarm:
        return Alarm(self, due_at, callback)

    async def sleep(self, ms: int) -> None:
        woken = asyncio.Event()
        alarm = self.at(self.now() + ms, woken.set)
        try:
            await woken.wait()
        finally:
            alarm.cancel()

    async def every(self, ms: int) -> AsyncIterator[None]:
        """Tick at once, then once a period. Missed ticks are not made up."""
        while True:
            due_at = self.now() + ms
            yield
            await self.sleep(due_at - self.now())

    def cancel_alarms(self) -> None:
        for alarm in list(self._alarms):
            alarm.cancel()

    def _shift(self, ms: float) -> None:
        self._offset_ms += ms
        if abs(ms) > _JUMP_MS:
            for alarm in self._alarms:
                alarm.rearm()


class Alarm:
    """Calls back once, never before its time."""

    __slots__ = ("_callback", "_clock", "_due_at", "_timer")

    def __init__(self, clock: Clock, due_at: int, callback: Callable[[], object]) -> None:
        self._clock, self._due_at, self._callback = clock, due_at, callback
        self._timer = self._arm()
        clock._alarms.add(self)

    def cancel(self) -> None:
        self._timer.cancel()
        self._clock._alarms.discard(self)

    def rearm(self) -> None:
        self._timer.cancel()
        self._timer = self._arm()

    def _arm(self) -> asyncio.TimerHandle:
        delay_ms = max(self._due_at - self._clock.now(), 0)
        return asyncio.get_running_loop().call_later(delay_ms / 1000, self._ring)

    def _ring(self) -> None:
        if self._clock.now() < self._due_at:
            self.rearm()
        else:
            self.cancel()
            self._callback()
