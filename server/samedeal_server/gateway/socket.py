"""One websocket: the handshake, framing, rate and keepalive. Its messages go to a `Session`."""

from __future__ import annotations

import asyncio
import os
from http import HTTPStatus
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

from uvicorn.server import ServerState
from websockets.frames import BINARY, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from samedeal_protocol.errors import Rejected

from .. import metrics
from ..play.outlet import Outlet
from .frames import framed, least_size, lone_payload
from .session import Session

if TYPE_CHECKING:
    from . import Gateway

MESSAGES_A_SECOND = 40
MESSAGE_BURST = 400
"""Past this, reading pauses. Only a client that awaits no answers gets to twice it, and is cut."""
MAX_UNREAD_BYTES = 256 * 1024
SILENT_SWEEPS = 3
"""A client that answers no ping is dropped at this many keepalive sweeps."""
_MESSAGE_S = 1 / MESSAGES_A_SECOND
_BURST_S = MESSAGE_BURST * _MESSAGE_S
_MAX_READ_BYTES = 64 * 1024
"""A message past this closes the socket; one past the protocol's limit only gets an error."""
_SLICE_BYTES = 2048
_CLOSING_S = 2


class Socket(Outlet, asyncio.Protocol):
    __slots__ = (
        "_address",
        "_direct",
        "_fd",
        "_fragments",
        "_gateway",
        "_protocol",
        "_rested",
        "_server_state",
        "_session",
        "_silent",
        "_transport",
        "_unparsed",
    )

    def __init__(self, gateway: Gateway, *, server_state: ServerState, **_: Any) -> None:
        super().__init__(gateway.house.wheel)
        self._gateway = gateway
        self._server_state = server_state
        self._protocol = ServerProtocol(max_size=_MAX_READ_BYTES)
        self._session: Session | None = None
        self._fragments = b""
        self._rested = 0.0
        """When the messages so far would have ended, had they come at the allowed rate."""
        self._unparsed = 0
        """The bytes that the parser has had of a frame that is not yet whole."""
        self._silent = 0
        self._direct = False
        """Whether the socket is open and the transport has nothing waiting to be written."""

    # Called by the event loop and uvicorn

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._fd: int = transport.get_extra_info("socket").fileno()
        self._transport.set_write_buffer_limits(high=MAX_UNREAD_BYTES)
        cast(set[object], self._server_state.connections).add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        cast(set[object], self._server_state.connections).discard(self)
        self._end_session()

    def data_received(self, data: bytes) -> None:
        now = monotonic()
        if self._rested < now:
            self._rested = now
        self._silent = 0
        if self._session and not self._unparsed and (payload := lone_payload(data)):
            self._rested += _MESSAGE_S
            self._session.receive(payload)
        else:
            self._parse(data, now)
        if (ahead_s := self._rested - now - _BURST_S) > 0 and self._session:
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(ahead_s, self._resume)

    def pause_writing(self) -> None:
        self._drop("unread_output")

    def shutdown(self) -> None:
        self.restart()

    # The session's outlet

    def charge(self, messages: int) -> None:
        self._rested += messages * _MESSAGE_S

    def restart(self) -> None:
        self._close(CloseCode.SERVICE_RESTART, "Reconnect.")

    def flush(self) -> None:
        pending, self.pending, self.due = self.pending, b"", inf
        if not pending:
            return
        frame = framed(pending)
        if self._direct:
            # The transport would add a twentieth to a move's CPU, so it gets only what is left.
            try:
                frame = frame[os.write(self._fd, frame) :]
            except OSError:
                self._direct = False
        if frame and self._session and not (transport := self._transport).is_closing():
            transport.write(frame)
            self._direct = not (transport.get_write_buffer_size() or transport.is_closing())

    def keep_alive(self) -> None:
        self._silent += 1
        if self._silent >= SILENT_SWEEPS:
            self._drop("silent")
        elif self._silent > 1 and self._protocol.state is OPEN:
            self._protocol.send_ping(b"")
            self._write()

    def _parse(self, data: bytes, now: float) -> None:
        self._unparsed += len(data)
        # In slices, so that a flood is refused before all of it has been parsed.
        for start in range(0, len(data), _SLICE_BYTES):
            self._protocol.receive_data(data[start : start + _SLICE_BYTES])
            for event in self._protocol.events_received():
                if isinstance(event, Frame):
                    self._unparsed -= least_size(event)
                    self._on_frame(event)
                elif isinstance(event, Request):
                    self._unparsed = 0
                    self._on_handshake(event)
            if self._rested - now > 2 * _BURST_S:
                return self._refuse_flood()
        return self._write()

    def _on_handshake(self, request: Request) -> None:
        gateway = self._gateway
        peer, *_ = self._transport.get_extra_info("peername") or ("0.0.0.0",)
        self._address = gateway.limits.address(peer, request.headers.get_all("X-Forwarded-For"))
        response = self._objection(request) or self._protocol.accept(request)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            if gateway.limits.connect(self._address):
                self._session = gateway.sessions[self] = Session(gateway, self, self._address)
            else:
                metrics.DROPS.labels("connections").inc()
                response = self._protocol.reject(429, "Too many connections.\n")
        self._protocol.send_response(response)
        # The parser keeps the request for as long as the socket lives.
        request.headers.clear()

    def _objection(self, request: Request) -> Response | None:
        if urlsplit(request.path).path != "/ws":
            return self._protocol.reject(404, "The websocket is at /ws.\n")
        hosts = [host.lower() for host in request.headers.get_all("Host")]
        for origin in map(str.lower, request.headers.get_all("Origin")):
            if origin.partition("://")[2] not in hosts and origin not in self._gateway.origins:
                return self._protocol.reject(403, "Pages of that origin may not connect.\n")
        return None

    def _on_frame(self, frame: Frame) -> None:
        self._rested += _MESSAGE_S
        if self._session is None or frame.opcode > BINARY:
            return
        if frame.fin and not self._fragments:
            self._session.receive(frame.data)
            return
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = self._fragments, b""
            self._session.receive(message)

    def _write(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            self._direct = False
            if data:
                self._transport.write(data)
            else:
                self._transport.write_eof()
                self._wind_down()

    def _refuse_flood(self) -> None:
        if self._session:
            metrics.DROPS.labels("flood").inc()
            reason = f"Send at most {MESSAGES_A_SECOND} messages a second."
            self._session.refuse(Rejected("rate_limited", reason), None)
            self._close(CloseCode.POLICY_VIOLATION, reason)
        self._transport.pause_reading()

    def _resume(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _close(self, code: CloseCode, reason: str) -> None:
        self.flush()
        if self._protocol.state is OPEN:
            self._protocol.send_close(code, reason)
            self._write()
        self._wind_down()

    def _wind_down(self) -> None:
        """Leave the client a moment to read our last words and hang up."""
        self._end_session()
        asyncio.get_running_loop().call_later(_CLOSING_S, self._transport.abort)

    def _drop(self, reason: str) -> None:
        metrics.DROPS.labels(reason).inc()
        self._transport.abort()

    def _end_session(self) -> None:
        session, self._session, self._direct = self._session, None, False
        if session:
            del self._gateway.sessions[self]
            self._gateway.limits.disconnect(self._address)
            # Not at once: we may have been called from a loop over the room's visitors.
            asyncio.get_running_loop().call_soon(session.close)
