"""Pub/sub between server processes. A message can be lost, so readers also refresh."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgpack
from redis.exceptions import RedisError

from .link import Link

log = logging.getLogger(__name__)

_SENDER_BYTES = 8


class Bus:
    """Hands each item of news to the listeners for its topic.

    The script announces ``room``, ``taken``, ``sealed``, ``board``, ``stocked``, ``dealt`` and
    ``erased``; other processes send ``hello`` and ``progress``; and ``gap`` says that news may
    have been missed.
    """

    def __init__(self, link: Link) -> None:
        self._link = link
        self._peers = f"{link.channel}:peers".encode()
        self._sender = secrets.token_bytes(_SENDER_BYTES)
        self._listeners: defaultdict[str, list[Callable[..., None]]] = defaultdict(list)
        self._heard = 0
        self.subscribed = asyncio.Event()
        self.has_peers = True
        """False while this process is known to be the only one, so that it need tell nobody."""

    def on(self, topic: str, listener: Callable[..., None]) -> None:
        self._listeners[topic].append(listener)

    async def tell_peers(self, topic: str, *details: object) -> None:
        message = self._sender + msgpack.packb([(topic, *details)])
        heard = self._heard
        with suppress(RedisError, OSError):
            listeners = await self._link.redis.publish(self._peers, message)
            self.has_peers = listeners > 1 or self._heard != heard

    async def listen(self) -> None:
        """Stay subscribed, afresh after each outage: the primary may have moved."""
        outage = asyncio.Event()
        self._link.on_change.append(outage.set)
        while True:
            await self._link.available()
            outage.clear()
            async with asyncio.TaskGroup() as group:
                reader = group.create_task(self._read())
                await outage.wait()
                reader.cancel()

    async def _read(self) -> None:
        try:
            async with self._link.redis.pubsub() as subscription:
                await subscription.subscribe(self._link.channel, self._peers)
                while True:
                    if not (message := await subscription.get_message(timeout=None)):
                        continue
                    data, from_peer = message["data"], message["channel"] == self._peers
                    if message["type"] == "subscribe":
                        if from_peer:
                            await self.tell_peers("hello")
                            self.subscribed.set()
                            self._deliver([("gap",)])
                    elif not from_peer:
                        self._deliver(msgpack.unpackb(data))
                    elif not data.startswith(self._sender):
                        self._heard += 1
                        self.has_peers = True
                        self._deliver(msgpack.unpackb(data[_SENDER_BYTES:]))
        except (RedisError, OSError) as error:
            self._link.lost(str(error))

    def _deliver(self, news: Sequence[Sequence[str]]) -> None:
        for topic, *details in news:
            for listener in self._listeners[topic]:
                try:
                    listener(*details)
                except Exception:
                    log.exception("background work failed")
