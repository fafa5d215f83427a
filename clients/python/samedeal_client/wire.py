"""One websocket, for as long as it lasts: messages out in order, events in, answers matched up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count

import msgpack
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from samedeal_protocol.codec import MAX_FRAME_BYTES, decode_events
from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Event

from .session import Fields


class Dropped(ConnectionError):
    """The socket closed before the answer came, so the request may or may not have been made."""


def encode(message: Fields) -> bytes:
    frame = msgpack.packb(message)
    # The server would hang up, and each reconnect would send the same frame again.
    if len(frame) > MAX_FRAME_BYTES:
        raise Rejected("too_large", f"A message can have at most {MAX_FRAME_BYTES} bytes.")
    return frame


class Wire:
    def __init__(self, socket: ClientConnection, receive: Callable[[Event], None]) -> None:
        self._socket = socket
        self._receive = receive
        self._refs = count(1)
        self._answers: dict[int, asyncio.Future[Exception | None]] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    @property
    def alive(self) -> bool:
        return not self._reader.done()

    def send(self, frame: bytes) -> None:
        self._outbox.put_nowait(frame)

    async def request(self, message: Fields) -> None:
        if not self.alive:
            raise Dropped("The server hung up.")
        ref = next(self._refs)
        self.send(encode({**message, "ref": ref}))
        answer = self._answers[ref] = asyncio.get_running_loop().create_future()
        if error := await answer:
            raise error

    async def closed(self) -> int | None:
        """Wait for the socket's end, and return its close code."""
        await asyncio.shield(self._reader)
        return self._socket.close_code

    async def close(self) -> None:
        await self._socket.close()
        await self._reader

    async def _read(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            with suppress(ConnectionClosed):
                while True:
                    for event in decode_events(await self._socket.recv(decode=False)):
                        self._dispatch(event)
        finally:
            writer.cancel()
            for ref in list(self._answers):
                self._answer(ref, Dropped("The server hung up."))

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._socket.send(await self._outbox.get())

    def _dispatch(self, event: Event) -> None:
        if event["type"] == "done":
            self._answer(event["ref"], None)
        elif event["type"] == "error" and event["ref"] is not None:
            self._answer(event["ref"], Rejected(event["code"], event["message"]))
        else:
            self._receive(event)

    def _answer(self, ref: int, error: Exception | None) -> None:
        answer = self._answers.pop(ref, None)
        if answer and not answer.cancelled():
            answer.set_result(error)
