"""Background work: owned, logged when it fails, and cancelled at shutdown."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

from samedeal_protocol.errors import Rejected

from .clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, ms: int, duty: Callable[[], Awaitable[object]]) -> None:
        """Do a duty once a period, whether or not it failed the last time."""

        async def forever() -> None:
            async for _ in self._clock.every(ms):
                try:
                    await duty()
                except Exception as error:
                    _report(error)

        self.spawn(forever())

    async def cancel_all(self) -> None:
        while running := list(self._running):
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


class Coalesced:
    """Runs a job soon after it is asked for: one at a time, and once for any number of asks."""

    __slots__ = ("_asked", "_job", "_running", "_tasks")

    def __init__(self, tasks: Tasks, job: Callable[[], Awaitable[object]]) -> None:
        self._tasks, self._job = tasks, job
        self._asked = self._running = False

    def __call__(self) -> None:
        self._asked = True
        if not self._running:
            self._running = True
            self._tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._asked:
                self._asked = False
                await self._job()
        finally:
            self._running = False


async def paced(items: Iterable[T], every: int) -> AsyncIterator[T]:
    """Iterate, letting the event loop run now and then so that long work delays no move."""
    for count, item in enumerate(items, 1):
        yield item
        if count % every == 0:
            await asyncio.sleep(0)


def _report(error: BaseException) -> None:
    # Background work is rejected when the store is away or a room is gone. Both heal or are told.
    if not isinstance(error, Rejected):
        log.error("background work failed", exc_info=error)
