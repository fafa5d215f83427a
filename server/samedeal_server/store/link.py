"""The connection to Redis: calls into our script, and whether Redis is there to answer."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeAlias

import msgspec
from redis.asyncio import Redis
from redis.exceptions import RedisError

from samedeal_protocol.errors import Rejected

log = logging.getLogger(__name__)

BATCH_CALLS = 100
"""Redis runs a batch without a pause, so this bounds how long one holds up the journal."""
QUEUED_CALLS = 50_000
"""Past this, a call is refused as `busy`."""

_PARTS = ("keys", "boards", "players", "runs", "rounds", "rooms", "dispatch")
_SCRIPT = "\n".join((files(__package__) / "lua" / f"{part}.lua").read_text() for part in _PARTS)
_WRITE_REFUSALS = ("MISCONF", "OOM", "READONLY", "NOREPLICAS", "MASTERDOWN")

_Call: TypeAlias = tuple[tuple[object, ...], asyncio.Future[Any]]


class StoreAway(Rejected):
    """Redis did not answer, or takes no writes. The call may or may not have been applied."""

    def __init__(self, message: str = "The server cannot reach its store.") -> None:
        super().__init__("store_away", message)


class Link:
    """After one failure the store is `away`, and calls fail at once until a probe succeeds."""

    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.script = redis.register_script(_SCRIPT)
        # Channels, unlike keys, are shared by all of a server's databases.
        self.channel = f"samedeal:{redis.connection_pool.connection_kwargs.get('db', 0)}"
        self.away: str | None = None
        self.on_change: list[Callable[[], None]] = []
        self._reached = False
        self._back = asyncio.Event()
        self._back.set()

    async def available(self) -> None:
        await self._back.wait()

    def lost(self, cause: str) -> StoreAway:
        if any(refusal in cause for refusal in ("MISCONF", "OOM", "maxmemory")):
            failure = StoreAway("The server's store is out of disk space or memory.")
        else:
            failure = StoreAway()
        if self.away != failure.message:
            # A store that was never reached stops the server, with a message of its own.
            if self._reached:
                log.warning("store away", extra={"cause": cause})
            self._set_away(failure.message)
            self._back.clear()
        failure.add_note(cause)
        return failure

    def regained(self) -> None:
        self._reached = True
        if self.away:
            log.info("store back")
            self._set_away(None)
            self._back.set()

    def _set_away(self, away: str | None) -> None:
        self.away = away
        for listener in self.on_change:
            listener()


class Lane:
    """Calls in order. Those made while a batch is in flight go together in the next one."""

    def __init__(self, link: Link, *, probing: bool = False) -> None:
        self._link = link
        self._probing = probing
        self._queue: deque[_Call] = deque()
        self._sender: asyncio.Task[None] | None = None

    async def call(self, *request: object) -> Any:
        """Run ``op.NAME(...)`` of the script. Lua's nil and false both come back as False."""
        if self._link.away and not self._probing:
            raise StoreAway(self._link.away)
        if len(self._queue) >= QUEUED_CALLS:
            raise Rejected("busy", "The server is overloaded. Try again in a moment.")
        reply = asyncio.get_running_loop().create_future()
        self._queue.append((request, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return await reply

    async def drained(self) -> None:
        if self._sender:
            await self._sender

    async def _send_all(self) -> None:
        queue = self._queue
        try:
            while queue:
                batch = [queue.popleft() for _ in range(min(len(queue), BATCH_CALLS))]
                try:
                    await self._send(batch)
                except Exception as error:
                    batch += queue
                    queue.clear()
                    for _, reply in batch:
                        if not reply.done():
                            reply.set_exception(error)
        finally:
            self._sender = None

    async def _send(self, batch: list[_Call]) -> None:
        link = self._link
        requests = msgspec.msgpack.encode([request for request, _ in batch])
        try:
            replies = await link.script(args=(requests, link.channel))
        except (RedisError, OSError) as error:
            raise link.lost(str(error)) from None
        for (request, reply), (ok, value) in zip(
            batch, msgspec.msgpack.decode(replies), strict=True
        ):
            if reply.done():
                continue
            if ok:
                reply.set_result(value)
            elif any(refusal in value for refusal in _WRITE_REFUSALS):
                reply.set_exception(link.lost(value))
            else:
                reply.set_exception(RuntimeError(f"{request[0]}: {value}"))
