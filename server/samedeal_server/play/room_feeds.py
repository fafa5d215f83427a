"""The rooms that this process shows, and what keeps them in step with other processes."""

import asyncio
from itertools import islice

from samedeal_protocol.codec import encode_event

from ..tasks import Coalesced
from . import sight
from .contact import Contact
from .context import Context
from .held_run import HeldRun
from .holdings import Holdings
from .room_feed import RoomFeed
from .room_rules import LEASE_MS
from .standings import OUTLINE_MS, SCORE_MS

RELAY_MS = 25
"""The least time between two messages of progress to other processes."""
_RENEW_MS = 10_000
_RENEW_ROOMS = 200


class RoomFeeds:
    def __init__(self, context: Context, contact: Contact, holdings: Holdings) -> None:
        self.context = context
        self.contact = contact
        self.holdings = holdings
        self._feeds: dict[str, RoomFeed] = {}
        self._outgoing: dict[str, tuple[str, str, int, int, bytes, int]] = {}
        self._relay = Coalesced(context.tasks, self._send_progress)
        bus = self._bus = context.store.bus
        bus.on("room", self._on_room)
        bus.on("progress", self._on_progress)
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

    def report(self, code: str, seat: int, held: HeldRun, scored: bool) -> None:
        """Tell rivals and watchers, here and elsewhere, of a run's newly stored moves."""
        run, epoch, seq = held.run.spec.id, held.epoch, held.mark.seq
        event = encode_event(sight.progress(seat, held.mark))
        within_ms = SCORE_MS if scored else OUTLINE_MS
        if (feed := self._feeds.get(code)) and feed.standings and run in feed.standings.seat_of:
            feed.standings.post(seat, epoch, seq, event, within_ms, held.visitor)
        if self._bus.has_peers:
            if unsent := self._outgoing.get(run):
                within_ms = min(within_ms, unsent[-1])
            self._outgoing[run] = code, run, epoch, seq, event, within_ms
            self._relay()

    async def _send_progress(self) -> None:
        reports, self._outgoing = list(self._outgoing.values()), {}
        await self._bus.tell_peers("progress", reports)
        await asyncio.sleep(RELAY_MS / 1000)

    def _on_progress(self, reports: list[tuple[str, str, int, int, bytes, int]]) -> None:
        for code, run, epoch, seq, event, within_ms in reports:
            standings = feed.standings if (feed := self._feeds.get(code)) else None
            if standings and (seat := standings.seat_of.get(run)) is not None:
                standings.post(seat, epoch, seq, event, within_ms - RELAY_MS, None)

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
