"""A leaderboard that the server keeps up to date."""

from collections.abc import Callable

from samedeal_protocol.events import Event
from samedeal_protocol.views import BoardView, Entry

from .link import Link
from .session import Fields


class Leaderboard:
    def __init__(self, link: Link, follow: Fields) -> None:
        self.entry: Entry | None = None
        """This player's own row."""
        self.would_rank: int | None = None
        """Where their run in progress would rank if it ended now."""
        self._link = link
        self._follow = follow
        self._view: BoardView | None = None

    @property
    def view(self) -> BoardView:
        assert self._view
        return self._view

    async def until(self, predicate: Callable[[BoardView], object]) -> BoardView:
        """Wait for a view that satisfies `predicate`, and return that view."""
        return await self._link.first(lambda: self._view, predicate)

    async def close(self) -> None:
        await self._link.close(ConnectionError("This leaderboard is no longer followed."))

    def way_back(self) -> Fields | None:
        return self._follow if self._view else None

    def receive(self, event: Event) -> None:
        if event["type"] == "board":
            self._view = event["board"]
        elif event["type"] == "playing":
            self._view = self.view | {
                "total": event["total"],
                "playing": event["playing"],
                "live": event["live"],
            }
        elif event["type"] == "standing":
            self.entry, self.would_rank = event["entry"], event["would_rank"]

    def returned(self) -> None:
        """The next `board` event says it all."""
