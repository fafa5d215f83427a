"""The rooms that this process shows, and what keeps them in step with other processes."""

from itertools import islice

from .contact import Contact
from .context import Context
from .holdings import Holdings
from .relay import Relay, Report
from .room_feed import RoomFeed
from .room_rules import LEASE_MS

_RENEW_MS = 10_000
_RENEW_ROOMS = 200


class RoomFeeds:
    def __init__(self, context: Context, contact: Contact, holdings: Holdings) -> None:
        self.context = context
        self.contact = contact
        self.holdings = holdings
        self._feeds: dict[str, RoomFeed] = {}
        self.relay = Relay(context, self._on_progress)
        bus = context.store.bus
        bus.on("room", self._on_room)
        bus.on("stocked", self._on_stocked)
        bus.on("gap", self._on_gap)

    def __len__(self) -> int:
        return len(self._feeds)

    def __getitem__(self, code: str) -> RoomFeed:
        """The room's feed. Call its `change` at once: a feed that nobody uses is dropped there."""
        if code not in self._feeds:
            self._feeds[code] = RoomFeed(self, code)
        return self._feeds[code]

    def start(self) -> None:
        self.context.tasks.repeat(_RENEW_MS, self._renew)

    def forget(self, feed: RoomFeed) -> None:
        del self._feeds[feed.code]

    def _on_progress(self, report: Report) -> None:
        standings = feed.standings if (feed := self._feeds.get(report.room)) else None
        if standings and (seat := standings.feeds.get(report.run)):
            seat.post(report.epoch, report.seq, report.event, report.due)

    def _on_room(self, code: str, version: int) -> None:
        if (feed := self._feeds.get(code)) and version > feed.version:
            feed.refresh()

    def _on_stocked(self, game: str) -> None:
        for feed in self._feeds.values():
            if feed.dealing:
                feed.refresh()

    def _on_gap(self) -> None:
        self.context.tasks.spawn(self._renew())
        for feed in self._feeds.values():
            # After a failover, one version may stand for two different rooms.
            feed.version = 0
            feed.refresh()

    async def _renew(self) -> None:
        """Renew the leases of the players here, and catch any change whose news was lost."""
        _, clock, _, store = self.context
        remaining = iter(list(self._feeds.values()))
        while feeds := list(islice(remaining, _RENEW_ROOMS)):
            leases = [(feed.code, feed.seated) for feed in feeds]
            versions = await store.rooms.renew(leases, clock.now() + LEASE_MS, connected=True)
            for feed, version in zip(feeds, versions, strict=True):
                if version != feed.version or feed.dealing:
                    feed.refresh()
