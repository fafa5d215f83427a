"""A connection that outlives its sockets: it signs in again and returns to its place by itself."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from websockets.exceptions import WebSocketException
from websockets.frames import CloseCode

from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Event

from .session import OPEN_TIMEOUT_S, Fields, Session
from .wire import Dropped, Wire

V = TypeVar("V")

FIRST_PAUSE_S = 0.1
LONGEST_PAUSE_S = 1.0

_PASSING = ("store_away", "busy", "rate_limited", "internal")
"""Refusals of a return that say nothing about the seat, so that a later try may succeed."""


class Place(Protocol):
    """What a link serves: a room, a daily run or a leaderboard."""

    def way_back(self) -> Fields | None:
        """The request that returns a new socket here, once there is somewhere to return to."""

    def receive(self, event: Event) -> None: ...

    def returned(self) -> None:
        """A new socket has been told all there is to know of this place."""


class Link:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.place: Place | None = None
        self.wire: Wire | None = None
        """The latest socket, which may be dead or still signing in."""
        self.failure: Exception | None = None
        """Why the link has ended for good. Every later call raises it."""
        self._settled_in = False
        self._waiters: dict[asyncio.Future[bool], Callable[[], object]] = {}
        self._keeper: asyncio.Task[None] | None = None

    @property
    def online(self) -> bool:
        return self._settled_in and self.wire is not None and self.wire.alive

    async def open(self) -> None:
        """Make the first socket in a single try, so that a wrong address is reported at once."""
        try:
            await self._connect()
        except (OSError, WebSocketException) as error:
            cause = str(error) or "it did not answer"
            raise ConnectionError(f"Cannot reach Samedeal at {self.session.url}: {cause}") from None

    def keep(self, on_end: Callable[["Link"], None]) -> None:
        """Stay connected from now on, until closed, displaced or out of patience."""
        self._keeper = asyncio.create_task(self._keep())
        self._keeper.add_done_callback(lambda _: on_end(self))

    async def request(self, message: Fields, made: Callable[[], object] = lambda: False) -> None:
        """Make a request. If an outage leaves it in doubt, `made` says whether it took effect."""
        pauses, doubtful = self._pauses(), False
        while True:
            await self.until(lambda: self.online and not self.failure)
            assert self.wire
            try:
                if doubtful and await self._return(self.wire) and made():
                    return None
                return await self.wire.request(message)
            except Dropped:
                await self.until(lambda: self.online)
                if made():
                    return None
            except Rejected as error:
                # A request that crossed with losing the seat is refused for that reason.
                if self.failure:
                    raise self.failure.with_traceback(None) from None
                if error.code != "store_away" or (pause := next(pauses, None)) is None:
                    raise
                # Redis may have stored it and died before answering.
                doubtful = True
                await asyncio.sleep(pause)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for `condition`, which is tried after every event."""
        if condition():
            return
        if not self.failure:
            waiter = asyncio.get_running_loop().create_future()
            self._waiters[waiter] = condition
            try:
                if await waiter:
                    return
            finally:
                del self._waiters[waiter]
        assert self.failure
        raise self.failure.with_traceback(None)

    async def first(self, latest: Callable[[], V | None], predicate: Callable[[V], object]) -> V:
        """Wait for a view that satisfies `predicate`. The same frame may hold a newer one."""
        found: list[V] = []

        def satisfied() -> bool:
            if (view := latest()) is not None and predicate(view):
                found.append(view)
            return bool(found)

        await self.until(satisfied)
        return found[0]

    def fail(self, reason: Exception) -> None:
        if not self.failure:
            self.failure = reason
            self._wake()
            if self._keeper:
                self._keeper.cancel()

    async def close(self, reason: Exception) -> None:
        self.fail(reason)
        if self._keeper:
            await asyncio.wait([self._keeper])
        if self.wire:
            await self.wire.close()

    async def _keep(self) -> None:
        try:
            while True:
                if self.wire and await self.wire.closed() != CloseCode.SERVICE_RESTART:
                    await asyncio.sleep(next(self._pauses(), 0))
                await self._reconnect()
        except Exception as error:
            self.failure = self.failure or error
            self._wake()
        finally:
            if self.wire:
                await self.wire.close()

    async def _reconnect(self) -> None:
        pauses = self._pauses()
        while True:
            try:
                return await self.open()
            except (ConnectionError, Rejected) as error:
                lasting = isinstance(error, Rejected) and error.code not in _PASSING
                if lasting or (pause := next(pauses, None)) is None:
                    raise
                await asyncio.sleep(pause)

    async def _connect(self) -> None:
        self._settled_in = False
        wire = self.wire = Wire(await self.session.dial(), self._receive)
        try:
            async with asyncio.timeout(OPEN_TIMEOUT_S):
                await wire.request(self.session.hello())
                await self._return(wire)
        except BaseException:
            await wire.close()
            raise
        self._settled_in = True
        self._wake()

    async def _return(self, wire: Wire) -> bool:
        """Enter the place again, if there is one yet, and so learn how it stands."""
        if not (self.place and (way_back := self.place.way_back())):
            return False
        await wire.request(way_back)
        self.place.returned()
        return True

    def _pauses(self) -> Iterator[float]:
        """Growing pauses, jittered so that a dead server's players do not return in step."""
        give_up_at = time.monotonic() + self.session.patience_s
        ceiling = FIRST_PAUSE_S
        while time.monotonic() < give_up_at:
            yield random.uniform(ceiling / 2, ceiling)
            ceiling = min(2 * ceiling, LONGEST_PAUSE_S)

    def _receive(self, event: Event) -> None:
        if event["type"] == "welcome":
            self.session.welcomed(event)
        elif event["type"] == "displaced":
            self.fail(Rejected("seat_in_use", "Another tab or client has taken this seat."))
        elif self.place:
            self.place.receive(event)
            self._wake()

    def _wake(self) -> None:
        for waiter, condition in self._waiters.items():
            if waiter.done():
                continue
            try:
                if (met := bool(condition())) or self.failure:
                    waiter.set_result(met)
            except Exception as error:  # A caller's faulty condition must fail only that caller.
                waiter.set_exception(error)
