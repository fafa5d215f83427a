"""A TCP relay on loopback that can lose the server's answers and cut its links."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target_port):
        self._target_port = target_port
        self._writers = []
        self._muted = set()
        self.links = 0
        self.swallowed = asyncio.Event()

    def mute(self):
        """From now on, pass nothing back down the links that are open."""
        self.swallowed.clear()
        self._muted.update(self._writers)

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def lose_answer_to(self, call):
        """Make a call, let the server act on it, and cut the link before the answer is back."""
        self.mute()
        task = asyncio.create_task(call)
        await self.swallowed.wait()
        self.cut()
        return await task

    async def accept(self, reader, writer):
        self.links += 1
        self._writers.append(writer)
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        await asyncio.gather(self._pipe(reader, server_writer), self._pipe(server_reader, writer))

    async def _pipe(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer in self._muted:
                    self.swallowed.set()
                else:
                    writer.write(data)
        if writer not in self._muted:
            writer.close()


@asynccontextmanager
async def relay_to(port, ssl=None):
    relay = Relay(port)
    async with await asyncio.start_server(relay.accept, "127.0.0.1", 0, ssl=ssl) as server:
        relay.port = server.sockets[0].getsockname()[1]
        try:
            yield relay
        finally:
            relay.cut()
