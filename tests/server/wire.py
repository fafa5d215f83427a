"""A bare socket, for tests that send what the client never would or read every event."""

import asyncio
from itertools import count

import msgpack

from samedeal_protocol.codec import decode_events
from samedeal_protocol.games import GAMES
from samedeal_protocol.secrecy import KnownCards

from ..servers import PATIENCE_S


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.events = []
        """Everything received, in order."""
        self._unread = []
        self._refs = count(1)

    async def send(self, type, **fields):
        await self.socket.send(msgpack.packb({"type": type, **fields}))

    async def next(self, *types, where=lambda event: True):
        """The first event of these types that has not been returned yet."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                for index, event in enumerate(self._unread):
                    if event["type"] in types and where(event):
                        return self._unread.pop(index)
                events = decode_events(await self.socket.recv())
                self.events += events
                self._unread += events

    async def ask(self, type, **fields):
        """Make a request, and return the code of its error or None."""
        ref = next(self._refs)
        await self.send(type, ref=ref, **fields)
        return (await self.next("done", "error", where=lambda each: each["ref"] == ref)).get("code")

    async def do(self, type, **fields):
        assert await self.ask(type, **fields) is None

    async def hello(self, **fields):
        await self.do("hello", **fields)
        welcome = await self.next("welcome")
        self.player, self.token = welcome["player"], welcome["token"] or fields.get("token")
        return self

    async def heard(self, type):
        """Every event of a type so far, once the server has answered all that was sent."""
        await self.send("ping")
        await self.next("pong")
        return [event for event in self.events if event["type"] == type]

    async def room(self, where=lambda room: True):
        return (await self.next("room", where=lambda event: where(event["room"])))["room"]

    async def snapshot(self):
        self.run = (await self.next("snapshot"))["run"]
        self._known = KnownCards([list(deck) for deck in self.run["decks"]])
        self.moves = list(self.run["moves"])
        self.board = GAMES[self.run["game"]].fold(self._known, self.moves)
        return self.run

    async def move(self, move, seq=None, **fields):
        fields = {"run": self.run["run"], "deal": self.board.deal} | fields
        await self.send(
            "move", seq=len(self.moves) + 1 if seq is None else seq, move=move, **fields
        )

    async def play(self, *moves):
        for move in moves:
            await self.move(move)
            ack = await self.next("ack", "refused")
            assert (ack["type"], ack["seq"]) == ("ack", len(self.moves) + 1)
            self._known.learn(ack["turned"])
            self.moves.append(move)
            self.board = self.board.play(move)
