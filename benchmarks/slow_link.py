"""A proxy on loopback that stands in for a slow network."""

import asyncio
from contextlib import suppress
from math import inf

PACKET_BYTES = 1460


class SlowLink:
    """Each connection pays a round trip for its handshake, and all share the bandwidth."""

    def __init__(self, port: int, round_trip_ms: float, bits_a_second: float = inf) -> None:
        self._port = port
        self._one_way_s = round_trip_ms / 2000
        self._bytes_a_second = bits_a_second / 8
        self._free_at = {"up": 0.0, "down": 0.0}
        self.carried = {"up": 0, "down": 0}

    async def listen(self) -> int:
        """Start, and return the port."""
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        return int(self._server.sockets[0].getsockname()[1])

    async def _link(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Python 3.11 logs an error for a connection that is still open at the end.
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(2 * self._one_way_s)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry("up", reader, far_writer), self._carry("down", far_reader, writer)
            )

    async def _carry(
        self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET_BYTES):
                self.carried[way] += len(packet)
                sent_at = max(loop.time(), self._free_at[way]) + len(packet) / self._bytes_a_second
                self._free_at[way] = sent_at
                loop.call_at(sent_at + self._one_way_s, writer.write, packet)
        loop.call_at(max(loop.time(), self._free_at[way]) + 2 * self._one_way_s, writer.close)
