"""Limits on a connection before and between its HTTP requests, which uvicorn leaves open."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .. import metrics
from .limits import Limits

REQUEST_S = 10
RESPONSE_S = 60
"""How long a client has to send a whole request, and to read the answer."""
MAX_REQUEST_BYTES = 32 * 1024


class HttpConnection(HttpToolsProtocol):
    def __init__(self, limits: Limits, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._limits = limits
        self._counted_as: str | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._request_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = self.client[0] if self.client else "0.0.0.0"
        # A proxy speaks for many. Its websockets are counted once their headers say for whom.
        if not self._limits.is_proxy(peer):
            address = self._limits.address(peer, ())
            if not self._limits.connect(address):
                return self._refuse(
                    "connections", b"429 Too Many Requests", "Too many connections."
                )
            self._counted_as = address
        return self._start_timer(REQUEST_S)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._let_go()
        super().handle_websocket_upgrade()
        # The parser refers back to us, and the pair would wait for the cycle collector.
        del self.parser

    def data_received(self, data: bytes) -> None:
        self._request_bytes += len(data)
        if self._request_bytes > MAX_REQUEST_BYTES:
            reason = f"A request can have at most {MAX_REQUEST_BYTES} bytes."
            self._refuse("request_size", b"413 Content Too Large", reason)
        else:
            self._start_timer(REQUEST_S)
            super().data_received(data)

    def on_message_complete(self) -> None:
        self._stop_timer()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._request_bytes = 0
        self._start_timer(RESPONSE_S)
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._start_timer(RESPONSE_S)
        super().pause_writing()

    def _refuse(self, reason: str, status: bytes, message: str) -> None:
        metrics.DROPS.labels(reason).inc()
        self.transport.write(
            b"HTTP/1.1 %s\r\nconnection: close\r\n\r\n%s\n" % (status, message.encode())
        )
        self.transport.close()

    def _start_timer(self, seconds: float) -> None:
        self._timer = self._timer or self.loop.call_later(seconds, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _let_go(self) -> None:
        self._stop_timer()
        if self._counted_as:
            self._limits.disconnect(self._counted_as)
            self._counted_as = None
