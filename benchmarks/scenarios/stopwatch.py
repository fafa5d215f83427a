"""A scenario sets itself up untimed, and does its work under a stopwatch."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from ..load.guest import each
from ..load.race import percentile_ms
from ..load.servers import Server, Usage

T = TypeVar("T")


class Stopwatch:
    def __init__(self, server: Server) -> None:
        self._server = server
        self.laps: list[Usage] = []
        self.notes: list[str] = []

    @property
    def total(self) -> Usage:
        return Usage(*map(sum, zip(*self.laps, strict=True)))

    @contextmanager
    def lap(self) -> Iterator[None]:
        before = self._server.usage()
        yield
        self.laps.append(self._server.usage().since(before))

    async def stampede(self, work: Callable[[T], Awaitable[object]], items: Sequence[T]) -> None:
        """Time everyone doing the work at the same moment."""

        async def timed(item: T) -> float:
            await work(item)
            return monotonic() - began

        with self.lap():
            began = monotonic()
            waits = await each(timed, items)
        self.note_spread("each waited", waits)

    def note_spread(self, what: str, seconds: Sequence[float]) -> None:
        p50, p99 = percentile_ms(seconds, 50), percentile_ms(seconds, 99)
        self.notes.append(f"{what} {p50:,.1f} ms at p50 and {p99:,.1f} ms at p99")
