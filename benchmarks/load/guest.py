"""One connection to Samedeal. It sends what the browser sends."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any, ClassVar, TypeAlias, TypeVar

import msgpack

from samedeal_protocol.games import Move

from .wire import WebSocket, WrongAnswer, frame

T = TypeVar("T")
R = TypeVar("R")
Event: TypeAlias = dict[str, Any]

PATIENCE_S = 120

pack = msgpack.Packer().pack
_unpacker = msgpack.Unpacker(use_list=False)
_TROUBLE = ("error", "refused", "displaced")


class Guest(WebSocket):
    PING: ClassVar[bytes] = frame(pack({"type": "ping"}))

    def __init__(self) -> None:
        super().__init__()
        self.tab = secrets.token_hex(12)
        self.token: str | None = None
        self.latest: dict[str, Event] = {}
        self.listeners: dict[str, Callable[[Event, float], None]] = {}
        """These take every event of their type, which is then not kept in `latest`."""
        self.fault: str | None = None
        self._heard_at: dict[str, float] = {}
        self._news = asyncio.Event()
        self._ref = 0

    @property
    def code(self) -> str:
        return str(self.latest["room"]["room"]["code"])

    @property
    def run(self) -> Event:
        """As the last snapshot had it."""
        return dict(self.latest["snapshot"]["run"])

    async def hello(self, port: int, name: str | None = None) -> None:
        """Connect as the player of `token`, as a new guest with a name, or else as a watcher."""
        await self.open(port, "/ws")
        identity = {"token": self.token} if self.token else {"name": name}
        await self.ask("hello", tab=self.tab, **identity)
        self.token = self.token or self.latest["welcome"]["token"]

    async def come_back(self, port: int) -> Guest:
        """Drop the link, and return to the room on a new one, as far as its snapshot."""
        self.transport.abort()
        again = Guest()
        again.tab, again.token = self.tab, self.token
        await again.hello(port)
        await again.ask("join", code=self.code)
        await again.until("snapshot")
        return again

    async def ask(self, kind: str, **fields: object) -> None:
        ref = self._ref = self._ref + 1
        self.write(frame(pack({"type": kind, "ref": ref, **fields})))
        await self.until("done", lambda done: done["ref"] >= ref)

    async def until(self, kind: str, holds: Callable[[Event], object] = bool) -> float:
        """Wait until the latest event of a type satisfies `holds`, and return when it came."""
        while not (kind in self.latest and holds(self.latest[kind])):
            if self.fault:
                raise WrongAnswer(self.fault)
            self._news.clear()
            await self._news.wait()
        return self._heard_at[kind]

    async def rush(self, moves: Sequence[tuple[Move, int]]) -> None:
        """Send the moves that follow the snapshot, each with its deal, and wait for the last."""
        run, seq = self.run["run"], len(self.run["moves"])
        frames = [self.move_frame(run, seq := seq + 1, *move, lazy=False) for move in moves]
        self.write(b"".join(frames))
        await self.until("ack", lambda ack: ack["seq"] == seq)

    def move_frame(self, run: str, seq: int, move: Move, deal: int, *, lazy: bool = True) -> bytes:
        play = {"type": "move", "run": run, "seq": seq, "move": move, "deal": deal, "lazy": lazy}
        return frame(pack(play))

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault
        self._news.set()

    def on_message(self, payload: bytes, now: float) -> None:
        _unpacker.feed(payload)
        for event in _unpacker:
            kind = event["type"]
            if listener := self.listeners.get(kind):
                listener(event, now)
            elif kind in _TROUBLE:
                self.fail(f"{kind}: {event.get('message')}")
            else:
                self.latest[kind], self._heard_at[kind] = event, now
                self._news.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.fail("The connection closed.")


async def each(work: Callable[[T], Awaitable[R]], items: Iterable[T], at_once: int = 0) -> list[R]:
    """Do the work for every item, all together or `at_once` at a time, within `PATIENCE_S`."""
    items = list(items)
    turn = asyncio.Semaphore(at_once or len(items))

    async def in_turn(item: T) -> R:
        async with turn:
            return await work(item)

    async with asyncio.timeout(PATIENCE_S):
        return await asyncio.gather(*map(in_turn, items))


@asynccontextmanager
async def crowd(port: int, size: int, *, named: bool = True) -> AsyncIterator[list[Guest]]:
    """So many guests, or nameless watchers, who have said hello."""
    guests = [Guest() for _ in range(size)]

    async def arrive(number: int) -> None:
        await guests[number].hello(port, f"Player {number:05}" if named else None)

    await each(arrive, range(size), at_once=200)
    try:
        yield guests
    finally:
        hang_up(guests)


def hang_up(guests: Iterable[Guest]) -> None:
    for guest in guests:
        guest.transport.abort()
