"""One room, as this process shows it to its own connections. It is a cache: Redis has the room."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from samedeal_protocol.codec import encode_event
from samedeal_protocol.errors import Rejected
from samedeal_protocol.views import RoomView

from ..clock import Alarm
from ..store.rooms import RoomState
from ..tasks import Coalesced
from . import room_rules, sight
from .dealer import deal
from .outlet import Outlet, broadcast
from .room_rules import LEASE_MS
from .standings import Standings
from .visitor import Visitor

if TYPE_CHECKING:
    from .room_feeds import RoomFeeds

REFRESH_MS = 10_000


class CodeTaken(Exception):
    """A new room drew the code of an existing one."""


class RoomFeed:
    def __init__(self, feeds: RoomFeeds, code: str) -> None:
        self._feeds = feeds
        self._lock = asyncio.Lock()
        self._alarm: Alarm | None = None
        self.code = code
        self.version = 0
        self.dealing = False
        self.visitors: dict[Outlet, Visitor] = {}
        self.standings: Standings | None = None
        self.users = 0
        """Its visitors, and the changes under way. At none, the feed is closed."""
        self._refresher: Coalesced | None = Coalesced(feeds.context.tasks, self._refresh)

    @property
    def seated(self) -> list[str]:
        return [visitor.me.id for visitor in self.visitors.values() if visitor.claim]

    async def change(
        self,
        decide: Callable[[RoomState], None] | None = None,
        *,
        arrival: Visitor | None = None,
        seated: bool = False,
        created: RoomState | None = None,
    ) -> RoomState:
        """Load the room, apply a decision, store it and show it. An `arrival` is then let in."""
        self.users += 1
        try:
            async with self._lock:
                state = await self._store(decide, created)
                claim = state.room.claims if seated else 0
                if state.room.next_round:
                    state = await self._store(None, None)
                await self._follow_round(state)
                changed, self.version = state.version != self.version, state.version
                if arrival:
                    self._admit(arrival, claim)
                self._show(state, self.visitors if changed else [arrival.outlet] if arrival else [])
                await self._seat_visitors(state)
            if self.standings:
                await self.standings.seal_ghosts(state, self._feeds.holdings.sealer)
            return state
        finally:
            self._release()

    async def view(self) -> RoomView:
        self.users += 1
        try:
            return self._view(await self.change())
        finally:
            self._release()

    def refresh(self) -> None:
        if self._refresher:
            self._refresher()

    def remove(self, visitor: Visitor) -> None:
        del self.visitors[visitor.outlet]
        if visitor.claim:
            _, clock, tasks, store = self._feeds.context
            leases = [(self.code, [visitor.me.id])]
            tasks.spawn(store.rooms.renew(leases, clock.now() + LEASE_MS, connected=False))
            self._wake_at(clock.now() + REFRESH_MS)
        visitor.room, visitor.claim = None, 0
        self._release()

    async def _store(
        self, decide: Callable[[RoomState], None] | None, created: RoomState | None
    ) -> RoomState:
        context = self._feeds.context
        while True:
            state = await context.store.rooms.load(self.code)
            if state and created:
                raise CodeTaken
            if not (state := state or created):
                raise Rejected("unknown_room", "No room has that code. It may have expired.")
            asked = state.room.next_round
            self._tend(state)
            if decide:
                decide(state)
                self._tend(state)
            # A wish for a round is stored before it is dealt: all who deal it then claim one seed.
            if state.room.next_round == asked:
                await deal(context, state)
            if await context.store.rooms.save(state):
                return state

    def _tend(self, state: RoomState) -> None:
        now_at = self._feeds.context.clock.now()
        for player in self.seated:
            if lease := state.leases.get(player):
                state.leases[player] = lease._replace(until_at=now_at + LEASE_MS)
        room_rules.tend(state, now_at, trust_leases=self._feeds.contact.steady)

    async def _follow_round(self, state: RoomState) -> None:
        round, self.dealing = state.room.round, state.room.next_round is not None
        # Known by its runs, because after a failover two rounds can have one number.
        if self.standings and not (round and round.seats[0].run in self.standings.feeds):
            self._stop_standings()
        if round:
            context, relay = self._feeds.context, self._feeds.relay
            self.standings = self.standings or Standings(context, relay, round, self.visitors)
            await self.standings.refresh(state, self.refresh)

    def _admit(self, visitor: Visitor, claim: int) -> None:
        if visitor.room is not self or not claim:
            self.users += 1
            visitor.step_out()
            visitor.room = self
            self.visitors[visitor.outlet] = visitor
        visitor.release_run()
        visitor.claim = claim

    def _view(self, state: RoomState) -> RoomView:
        return sight.room(state, self.standings.progress() if self.standings else {})

    def _show(self, state: RoomState, outlets: Collection[Outlet]) -> None:
        if outlets:
            broadcast(outlets, encode_event({"type": "room", "room": self._view(state)}), 0, None)

    async def _seat_visitors(self, state: RoomState) -> None:
        """Turn out whoever has lost their seat, and hand each of the others their run."""
        room, takes = state.room, []
        members = {member.player: member for member in room.members}
        runs = {seat.player: seat.run for seat in room.round.seats} if room.round else {}
        for visitor in [each for each in self.visitors.values() if each.claim]:
            member, held = members.pop(visitor.me.id, None), visitor.held
            if member is None or member.claim != visitor.claim:
                if member:
                    members[member.player] = member
                self._turn_out(visitor, lost_by_store=visitor.claim > room.claims)
            elif not room.round or not (run := runs.get(member.player)):
                visitor.release_run()
            elif held is None or held.run_id != run:
                takes.append(self._take(visitor, member.claim, run))
            elif held.run.deadline_at != room.round.deadline_at:
                held.set_deadline(room.round.deadline_at)

        # Only the store can tell what becomes of players who are not connected here.
        elsewhere = [state.leases.get(each.player) for each in members.values() if each.present]
        if lapses := [lease.until_at for lease in elsewhere if lease]:
            now_at = self._feeds.context.clock.now()
            self._wake_at(min(max(min(lapses), now_at + 1_000), now_at + REFRESH_MS))
        await asyncio.gather(*takes)

    @staticmethod
    def _turn_out(visitor: Visitor, *, lost_by_store: bool) -> None:
        if lost_by_store:
            visitor.outlet.restart()
        else:
            visitor.displace()

    async def _take(self, visitor: Visitor, claim: int, run: str) -> None:
        assert self.standings
        audience = self.standings.feeds[run]
        try:
            await self._feeds.holdings.take(visitor, run, audience, seat=(self, claim))
        except Rejected as refusal:
            if visitor.room is self and refusal.code != "not_found":
                self._turn_out(visitor, lost_by_store=refusal.code != "seat_in_use")

    async def _refresh(self) -> None:
        try:
            if self.users:
                await self.change()
        except Rejected as refusal:
            if refusal.code == "unknown_room":
                for outlet in list(self.visitors):
                    outlet.restart()
            elif self.users:
                self._wake_at(self._feeds.context.clock.now() + 1_000)

    def _wake_at(self, due_at: int) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._feeds.context.clock.at(due_at, self.refresh)

    def _stop_standings(self) -> None:
        if self.standings:
            self.standings.stop()
            self.standings = None

    def _release(self) -> None:
        self.users -= 1
        if not self.users:
            if self._alarm:
                self._alarm.cancel()
            self._stop_standings()
            self._feeds.forget(self)
            # Each refers back to us, and would keep us until the cycle collector ran.
            self._alarm = self._refresher = None
