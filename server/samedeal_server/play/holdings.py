"""The runs that this process's connections hold."""

import asyncio
import secrets

from ..store.runs import SeatInUse
from .context import Context
from .held_run import Audience, HeldRun
from .journal import Journal
from .outlet import Wheel
from .run import Run
from .sealer import Sealer
from .visitor import Visitor


class Holdings:
    def __init__(self, context: Context, sealer: Sealer, wheel: Wheel) -> None:
        self.context = context
        self.sealer = sealer
        self.journal = Journal(context, wheel)
        self._held: dict[str, HeldRun] = {}
        context.store.bus.on("taken", self._on_taken)
        context.store.bus.on("sealed", self._on_sealed)
        context.store.bus.on("gap", self._on_gap)

    def __len__(self) -> int:
        return len(self._held)

    def start(self) -> None:
        self.context.tasks.spawn(self.journal.run())

    async def take(
        self,
        visitor: Visitor,
        run_id: str,
        audience: Audience,
        *,
        seat: tuple[object, int] | None = None,
        takeover: bool = True,
    ) -> None:
        """Make the visitor the run's only writer, and show it to them.

        A room's run goes with a `seat`: the room and the claim that the visitor must still have.
        """
        if earlier := self._held.get(run_id):
            await earlier.settled()
            if earlier.visitor is visitor:
                earlier.release()
        holder, epoch, runs = secrets.token_hex(4), seat and seat[1], self.context.store.runs
        stored, best = await runs.take(run_id, holder, epoch, visitor.tab, takeover=takeover)
        run = await Run.folded(stored)
        if seat and seat != (visitor.room, visitor.claim):
            return
        if rival := self._held.get(run_id):
            if rival.epoch > stored.epoch:
                raise SeatInUse
            self._displace(rival)
        if seat:
            visitor.release_run()
        else:
            visitor.step_out()
        held = HeldRun(self, visitor, run, holder, stored.epoch, best, stored.outcome, audience)
        visitor.held = self._held[run_id] = held
        held.show()

    def forget(self, held: HeldRun) -> None:
        """Let go of a released run once its last moves are stored."""

        async def once_settled() -> None:
            await held.settled()
            if self._held.get(held.run_id) is held:
                del self._held[held.run_id]

        self.context.tasks.spawn(once_settled())

    async def settled(self) -> None:
        await asyncio.gather(*(held.settled() for held in self._held.values()))

    def _on_taken(self, run_id: str, epoch: int) -> None:
        if (held := self._held.get(run_id)) and held.epoch < epoch:
            self._displace(held)

    def _on_sealed(self, run_id: str) -> None:
        if (held := self._held.get(run_id)) and not (held.outcome or held.closing):
            self.context.tasks.spawn(held.reconcile())

    def _on_gap(self) -> None:
        for held in self._held.values():
            self.context.tasks.spawn(held.verify())

    @staticmethod
    def _displace(held: HeldRun) -> None:
        if held.visitor:
            held.visitor.displace()
