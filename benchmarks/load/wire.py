"""Just enough of a websocket and of HTTP. A library's client costs more than the server does."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from ipaddress import IPv4Address
from itertools import count
from time import monotonic
from typing import cast

from websockets.speedups import apply_mask

HOST = "127.0.0.1"

_BINARY, _PING, _PONG = 0x82, 0x89, 0x8A
# Not zero, which would let a server skip unmasking.
_MASK = b"\x37\xfa\x21\x3d"
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: c2FtZWRlYWwtYmVuY2htaw==\r\n"
)
_sources = (str(IPv4Address("127.1.0.1") + n) for n in count())
"""Each connection has its own address, so the server's limits on one can stay as shipped."""


class WrongAnswer(Exception):
    """The server refused, hung up, or said something untrue."""


def frame(payload: bytes, opcode: int = _BINARY) -> bytes:
    size = len(payload)
    head = (opcode, 0x80 | size) if size < 126 else (opcode, 0xFE, *size.to_bytes(2))
    return bytes(head) + _MASK + apply_mask(payload, _MASK)


class WebSocket(asyncio.Protocol):
    def __init__(self) -> None:
        self.bytes_received = 0
        self._unread = b""
        self._upgraded: asyncio.Future[bytes] | None = None

    async def open(self, port: int, path: str) -> None:
        loop = asyncio.get_running_loop()
        upgraded = self._upgraded = loop.create_future()
        await loop.create_connection(lambda: self, HOST, port, local_addr=(next(_sources), 0))
        self.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\n{_UPGRADE}\r\n".encode())
        if not (head := await upgraded).startswith(b"HTTP/1.1 101"):
            raise WrongAnswer(f"No websocket: {head[:40]!r}")

    def on_message(self, payload: bytes, now: float) -> None:
        raise NotImplementedError

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.write = self.transport.write

    def data_received(self, data: bytes) -> None:
        now = monotonic()
        self.bytes_received += len(data)
        data, at = self._unread + data, 0
        if self._upgraded and (at := data.find(b"\r\n\r\n") + 1):
            self._upgraded.set_result(data)
            self._upgraded, at = None, at + 3
        while not self._upgraded and at + 2 <= len(data):
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if (end := start + size) > len(data):
                break
            if data[at] == _BINARY:
                self.on_message(data[start:end], now)
            elif data[at] == _PING:
                self.write(frame(data[start:end], _PONG))
            at = end
        self._unread = data[at:]


class Http:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def get(self, path: str, token: str | None = None) -> bytes:
        return await self._ask("GET", path, "", token)

    async def post(self, path: str, json: str, token: str | None = None) -> bytes:
        return await self._ask("POST", path, json, token)

    async def _ask(self, method: str, path: str, body: str, token: str | None) -> bytes:
        headers = f"Host: {HOST}\r\nAccept-Encoding: gzip\r\n"
        if token:
            headers += f"Authorization: Bearer {token}\r\n"
        if body:
            headers += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n{body}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        size = int(head.partition(b"content-length:")[2].split()[0])
        answer = await self._reader.readexactly(size)
        if not head.startswith(b"http/1.1 200"):
            raise WrongAnswer(f"{method} {path}: {head[:12]!r} {answer[:200]!r}")
        return gzip.decompress(answer) if b"content-encoding: gzip" in head else answer


@asynccontextmanager
async def http(port: int) -> AsyncIterator[Http]:
    reader, writer = await asyncio.open_connection(HOST, port, local_addr=(next(_sources), 0))
    with closing(writer):
        yield Http(reader, writer)
