"""A racer's socket, which writes the ledger.

It listens beneath the Python client, because the client would quietly resend a lost move.
"""

import time
from dataclasses import dataclass
from functools import partial

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Frame, Opcode

from samedeal_client.session import OPEN_TIMEOUT_S, Session
from samedeal_protocol.codec import decode_events

IN_TIME_MS = 500
"""A move sent this long before its deadline has surely arrived by then."""


@dataclass
class BalancedSession(Session):
    """Dials as a load balancer without sticky routing would: any server, then the next."""

    choose: object = None
    ledger: object = None

    async def dial(self):
        for server in self.choose():
            try:
                return await connect(
                    f"ws://127.0.0.1:{server.port}/ws",
                    create_connection=partial(Line, self.ledger, server),
                    compression=None,
                    proxy=None,
                    open_timeout=OPEN_TIMEOUT_S,
                    close_timeout=1,
                )
            except ConnectionError:
                continue
        raise ConnectionError("No server answered.")


class Line(ClientConnection):
    def __init__(self, ledger, server, *arguments, **options):
        super().__init__(*arguments, **options)
        self.server = server
        self.run = None
        """The id of the run in progress on this socket."""
        self.store_notice = None
        self.cut_next = None
        """Set to "in" or "out", it breaks the socket halfway through the next such frame."""
        self._ledger = ledger
        self._opened = time.monotonic()
        self._deadline_at = 0
        self._in_flight = {}

    def connection_lost(self, exc):
        self._ledger.lines.discard(self)
        super().connection_lost(exc)

    def data_received(self, data):
        if self.cut_next == "in":
            super().data_received(data[: len(data) // 2])
            self._ledger.counts["links cut mid-frame"] += 1
            self.transport.abort()
        else:
            super().data_received(data)

    async def send(self, frame):
        message = msgpack.unpackb(frame)
        if message["type"] == "move":
            self._sent(message["run"], message["seq"], message["move"])
        if self.cut_next == "out" and not self.transport.is_closing():
            data = Frame(Opcode.BINARY, frame).serialize(mask=True)
            self.transport.write(data[: len(data) // 2])
            self._ledger.counts["links cut mid-frame"] += 1
            self.transport.close()
        elif not self.transport.is_closing():
            await super().send(frame)

    async def recv(self, decode):
        frame = await super().recv(decode)
        for event in decode_events(frame):
            match event["type"]:
                case "status":
                    self.store_notice = event["store"]
                    if not self.transport.is_closing():
                        self._ledger.lines.add(self)
                case "snapshot":
                    self._shown(event["run"])
                case "ack":
                    self._acknowledged(event["seq"])
                case "refused":
                    self._refused(event)
                case "finished":
                    self._timed_out(event["result"])
                    self._ended(event["result"])
                case "displaced":
                    self.run = None
        return frame

    def _sent(self, run, seq, move):
        ledger, notes = self._ledger, self._ledger.runs[run]
        if ledger.outage is not None and seq not in notes.sent:
            ledger.outage.add((run, seq))
        notes.sent[seq].add(move)
        if run == self.run:
            self._in_flight[seq] = move, time.time() * 1000

    def _shown(self, view):
        self.run, self._deadline_at, self._in_flight = view["run"], view["deadline_at"], {}
        moves, known = view["moves"], self._ledger.runs[self.run].acknowledged
        for seq, (move, since) in known.items():
            # Another tab may have gone further while this snapshot was on its way.
            if since < self._opened:
                self._ledger.expect(moves[seq - 1 : seq] == [move], "lost", self.run, seq)
        for seq, move in enumerate(moves, 1):
            known.setdefault(seq, (move, time.monotonic()))
        if view["result"]:
            self._ended(view["result"])

    def _acknowledged(self, last):
        ledger, now = self._ledger, time.monotonic()
        for seq in [seq for seq in self._in_flight if seq <= last]:
            move, sent_at = self._in_flight.pop(seq)
            first, _ = ledger.runs[self.run].acknowledged.setdefault(seq, (move, now))
            ledger.expect(first == move, "lost", self.run, seq, "was acknowledged as two moves")
            ledger.expect((self.run, seq) not in (ledger.outage or ()), "false_ack", self.run, seq)
            if sent_at < self._deadline_at < time.time() * 1000 - IN_TIME_MS:
                ledger.counts["moves held across their deadline, and counted"] += 1
        self._playing_again(self.run)

    def _refused(self, event):
        self._ledger.expect(event["code"] == "run_over", "stuck", self.run, event["message"])

    def _timed_out(self, result):
        for seq, (_, sent_at) in self._in_flight.items():
            in_time = result["ending"] == "time" and sent_at < self._deadline_at - IN_TIME_MS
            self._ledger.expect(not in_time, "late", self.run, seq)

    def _ended(self, result):
        self._ledger.runs[result["run"]].results.append(result)
        self._playing_again(result["run"])
        self.run, self._in_flight = None, {}

    def _playing_again(self, run):
        since = self._ledger.stranded.get(run)
        if since is not None and since < self._opened:
            del self._ledger.stranded[run]
            self._ledger.recoveries_s.append(time.monotonic() - since)
