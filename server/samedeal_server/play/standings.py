"""A round's live standings, as one process knows them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial

import msgpack

from samedeal_protocol.views import Progress

from ..store.records import Round
from ..store.rooms import RoomState
from .context import Context
from .ghosts import Ghost
from .outlet import Outlet
from .relay import Relay
from .run import Run
from .sealer import Sealer
from .seat_feed import SeatFeed
from .visitor import Visitor


class Standings:
    __slots__ = ("_context", "_ghosts", "_round", "_visitors", "feeds")

    def __init__(
        self, context: Context, relay: Relay, round: Round, visitors: dict[Outlet, Visitor]
    ) -> None:
        self._context = context
        self._round = round
        self._visitors = visitors
        self._ghosts: dict[int, Ghost] = {}
        self.feeds = {
            seat.run: SeatFeed(index, visitors, relay) for index, seat in enumerate(round.seats)
        }

    def progress(self) -> dict[int, Progress]:
        feeds = self.feeds.values()
        return {feed.index: msgpack.unpackb(feed.latest) for feed in feeds if feed.latest}

    async def refresh(self, state: RoomState, on_ghost_end: Callable[[], None]) -> None:
        """Catch up from the store with each run that no connection here is playing."""
        here = {visitor.held.run_id for visitor in self._visitors.values() if visitor.held}
        await asyncio.gather(
            *(
                self._refresh_seat(index, on_ghost_end)
                for index, seat in enumerate(self._round.seats)
                if not (seat.run in state.outcomes or seat.run in here or index in self._ghosts)
            )
        )

    async def seal_ghosts(self, state: RoomState, sealer: Sealer) -> None:
        """Seal those that have ended, and all of them once no player is left to race."""
        seats = self._round.seats
        alone = all(seat.recorded or seat.run in state.outcomes for seat in seats)
        for index, ghost in list(self._ghosts.items()):
            if seats[index].run in state.outcomes:
                ghost.stop()
            elif ghost.ended or alone:
                await sealer.seal_stored(seats[index].run, "resigned" if ghost.gave_up else "time")

    def stop(self) -> None:
        for ghost in self._ghosts.values():
            ghost.stop()

    async def _refresh_seat(self, seat: int, on_ghost_end: Callable[[], None]) -> None:
        _, clock, _, store = self._context
        run_id, recorded = self._round.seats[seat].run, self._round.seats[seat].recorded
        known_seq = None if recorded else self.feeds[run_id].seq
        if not (stored := await store.runs.read(run_id, unless_seq=known_seq)):
            return
        show = partial(self.feeds[run_id].show, stored.epoch)
        if not recorded:
            show((await Run.folded(stored)).head)
        elif seat not in self._ghosts:
            self._ghosts[seat] = Ghost(clock, stored, show, on_ghost_end)
