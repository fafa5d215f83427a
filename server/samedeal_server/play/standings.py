"""A round's live standings, as one process knows them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

import msgpack

from samedeal_protocol.codec import encode_event
from samedeal_protocol.views import Progress

from ..store.records import Round
from ..store.rooms import RoomState
from . import sight
from .context import Context
from .ghosts import Ghost
from .held_run import HeldRun
from .outlet import Outlet, broadcast
from .relay import Relay, Report
from .run import Mark, Run
from .sealer import Sealer
from .visitor import Visitor

SCORE_S = 0.13
"""How long a new score may wait to share a frame. With a doze before its batch, under 150 ms."""
OUTLINE_S = 1
"""The same for a move that changes only the size of a pile."""


class Standings:
    __slots__ = ("_context", "_ghosts", "_latest", "_relay", "_round", "_visitors", "seat_of")

    def __init__(
        self, context: Context, relay: Relay, round: Round, visitors: dict[Outlet, Visitor]
    ) -> None:
        self._context = context
        self._relay = relay
        self._round = round
        self._visitors = visitors
        self._latest = [(0, 0, b"")] * len(round.seats)
        """For each seat: the epoch, the seq and the encoded event."""
        self._ghosts: dict[int, Ghost] = {}
        self.seat_of = {seat.run: index for index, seat in enumerate(round.seats)}

    def progress(self) -> dict[int, Progress]:
        return {seat: msgpack.unpackb(each[2]) for seat, each in enumerate(self._latest) if each[2]}

    def report(self, held: HeldRun, scored: bool, sent: float) -> None:
        """Tell rivals and watchers, here and elsewhere, of a run's newly stored moves."""
        seat, epoch, mark = self.seat_of[held.run_id], held.epoch, held.mark
        event = encode_event(sight.progress(seat, mark))
        due = sent + (SCORE_S if scored else OUTLINE_S)
        self.post(seat, epoch, mark.seq, event, due, held.visitor)
        if self._relay.bus.has_peers:
            spec = held.run.spec
            self._relay.report(Report(spec.room or "", spec.id, epoch, mark.seq, event, due))

    def post(
        self,
        seat: int,
        epoch: int,
        seq: int,
        event: bytes,
        due: float,
        mover: Visitor | None = None,
    ) -> None:
        """Pass progress on to everyone but its maker, unless newer has been seen."""
        if (latest := (epoch, seq, event)) > self._latest[seat]:
            self._latest[seat] = latest
            broadcast(self._visitors, event, due, mover.outlet if mover else None)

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
        known_seq = None if recorded else self._latest[seat][1]
        if not (stored := await store.runs.read(run_id, unless_seq=known_seq)):
            return
        show = partial(self._post_mark, seat, stored.epoch)
        if not recorded:
            show((await Run.folded(stored)).head)
        elif seat not in self._ghosts:
            self._ghosts[seat] = Ghost(clock, stored, show, on_ghost_end)

    def _post_mark(self, seat: int, epoch: int, mark: Mark) -> None:
        event = encode_event(sight.progress(seat, mark))
        self.post(seat, epoch, mark.seq, event, monotonic() + SCORE_S)
