"""One player, and the ways into a room, a daily run or a leaderboard."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from ssl import SSLContext
from typing import TypeVar

from samedeal_protocol.views import Period

from .daily import Daily
from .leaderboard import Leaderboard
from .link import Link, Place
from .room import Room
from .run import Run
from .session import Fields, Session

P = TypeVar("P", bound=Place)


@asynccontextmanager
async def connect(
    url: str,
    name: str | None = None,
    *,
    token: str | None = None,
    bot: bool = False,
    ssl: SSLContext | None = None,
    patience_s: float = 120,
) -> AsyncIterator["Client"]:
    """Sign in with a `token`, become a new guest with a `name`, or with neither only watch.

    An unreachable server raises `ConnectionError` at once. Later, a lost connection is made
    again unnoticed, and calls raise `ConnectionError` only after `patience_s` without one.
    """
    first = Link(Session(url, name, token, bot, ssl, patience_s))
    await first.open()
    client = Client(first)
    try:
        yield client
    finally:
        await client.close()


class Client:
    """Each room, daily run and leaderboard gets its own socket, so a client can hold several."""

    def __init__(self, first: Link) -> None:
        self._session = first.session
        self._links: set[Link] = set()
        self._closed = False
        self._keep(first)

    @property
    def player(self) -> str | None:
        return self._session.player

    @property
    def name(self) -> str | None:
        return self._session.name

    @property
    def token(self) -> str | None:
        """The secret that `connect` takes to come back as the same player."""
        return self._session.token

    async def create_room(
        self, game: str, *, seconds: int | None = None, seed: str | None = None
    ) -> Room:
        """Open a room for a race, as its host. A `seed` deals a known first round."""
        return await self._seat({"type": "create", "game": game, "seconds": seconds, "seed": seed})

    async def solo(self, game: str) -> Room:
        """Open a private room, with a ranked run already started."""
        return await self._seat({"type": "solo", "game": game})

    async def practise(
        self, game: str, *, date: str | None = None, run: str | None = None, moves: int = 0
    ) -> Room:
        """Play unranked, with hints: a fresh deal, a closed day's, or a closed run's."""
        return await self._seat(
            {"type": "practise", "game": game, "date": date, "run": run, "moves": moves}
        )

    async def accept(self, challenge: str) -> Room:
        """Race a challenge's ghost in a private room."""
        return await self._seat({"type": "accept", "challenge": challenge})

    async def join(self, code: str, *, takeover: bool = True) -> Room:
        """Take a seat or return to it. With `takeover`, even if another client is in it."""
        for place in self._places():
            if isinstance(place, Room) and place.seated_at(code):
                return place
        return await self._seat({"type": "join", "code": code, "takeover": takeover})

    async def watch(self, code: str) -> Room:
        return await self._enter(partial(Room, watching=True), {"type": "watch", "code": code})

    async def daily(self, game: str, *, date: str | None = None, takeover: bool = True) -> Run:
        """Start the day's run, and its clock, or return to it."""
        for place in self._places():
            run = place.run if isinstance(place, Daily) else None
            if run and not run.over and run.game.name == game and date in (None, run.date):
                return run
        request: Fields = {"type": "daily", "game": game, "date": date, "takeover": takeover}
        daily = await self._enter(Daily, request)
        assert daily.run
        return daily.run

    async def follow(self, period: Period, game: str, *, date: str | None = None) -> Leaderboard:
        request: Fields = {"type": "follow", "period": period, "game": game, "date": date}
        board = await self._enter(partial(Leaderboard, follow=request), request)
        await board.until(lambda view: True)
        return board

    async def close(self) -> None:
        """Hang up. Seats are kept and clocks go on, as after any dropped connection."""
        self._closed = True
        await asyncio.gather(*(link.close(_closed()) for link in self._links))

    async def _seat(self, request: Fields) -> Room:
        return await self._enter(partial(Room, watching=False), request)

    async def _enter(self, make_place: Callable[[Link], P], request: Fields) -> P:
        if self._closed:
            raise _closed()
        idle = (link for link in self._links if not link.place and not link.failure)
        link = next(idle, None) or self._keep(Link(self._session))
        place = link.place = make_place(link)
        try:
            await link.request(request, place.way_back)
        except BaseException:
            await link.close(_closed())
            raise
        return place

    def _keep(self, link: Link) -> Link:
        self._links.add(link)
        link.keep(on_end=self._links.discard)
        return link

    def _places(self) -> list[Place]:
        return [link.place for link in self._links if link.place and not link.failure]


def _closed() -> ConnectionError:
    return ConnectionError("The client is closed.")
