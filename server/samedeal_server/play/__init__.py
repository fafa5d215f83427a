"""The game's decisions. A move's path is run.py, held_run.py and journal.py."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ..solver import SolverPool
from .analysis import Analyst
from .archive import Archive
from .board_feeds import BoardFeeds
from .contact import Contact
from .context import Context
from .daily import Dailies
from .holdings import Holdings
from .outlet import Wheel
from .profiles import Profiles
from .room_feeds import RoomFeeds
from .rooms import Rooms
from .sealer import Sealer
from .stock import Stock

__all__ = ["Context", "House"]

_LAST_FLUSH_S = 5


class House:
    """All of one process's part in the games."""

    def __init__(self, context: Context, solver: SolverPool | None) -> None:
        self.context = context
        self.solver = solver
        self.contact = Contact(context)
        self.sealer = Sealer(context, self.contact)
        self.wheel = Wheel()
        self.holdings = Holdings(context, self.sealer, self.wheel)
        self.room_feeds = RoomFeeds(context, self.contact, self.holdings)
        self.board_feeds = BoardFeeds(context)
        self.dailies = Dailies(context, self.holdings)
        self.archive = Archive(context)
        self.analyst = Analyst(context, solver)
        self.profiles = Profiles(context, self.archive)
        self.rooms = Rooms(context, self.room_feeds, self.dailies, self.archive, self.analyst)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Run the background duties. On the way out, store the moves already taken."""
        tasks, bus = self.context.tasks, self.context.store.bus
        try:
            await self.contact.start()
            tasks.spawn(bus.listen())
            await bus.subscribed.wait()
            for part in (
                self.sealer,
                self.holdings,
                self.room_feeds,
                self.board_feeds,
                self.dailies,
            ):
                part.start()
            if self.solver:
                tasks.spawn(Stock(self.context, self.solver).run())
            yield
            with suppress(TimeoutError):
                await asyncio.wait_for(self.holdings.settled(), _LAST_FLUSH_S)
        finally:
            await tasks.cancel_all()
            self.context.clock.cancel_alarms()
