"""Closing runs: those that a connection holds, and those that nobody does."""

import asyncio

from samedeal_protocol.views import Ending

from .. import metrics
from ..store.records import Outcome
from .contact import STEADY_MS, Contact
from .context import Context
from .results import conclude
from .run import Run

_SWEEP_MS = 500
_SWEEP_RUNS = 200


class Sealer:
    def __init__(self, context: Context, contact: Contact) -> None:
        self._context = context
        self._contact = contact

    def start(self) -> None:
        self._context.tasks.repeat(_SWEEP_MS, self._sweep)

    async def seal(self, run: Run, holder: str, length: int, ending: Ending) -> Outcome | None:
        """Return the outcome that stands, or None if the store's run is no longer this one."""
        settings, clock, _, store = self._context
        seal = conclude(run, holder, length, ending, clock.now(), settings.min_move_ms)
        if outcome := await store.runs.seal(seal):
            metrics.SEALS.labels(run.spec.mode).inc()
        return outcome

    async def seal_stored(self, run_id: str, ending: Ending) -> None:
        """Seal a run as the store has it, whoever holds it."""
        while (stored := await self._context.store.runs.read(run_id)) and not stored.outcome:
            if await self.seal(await Run.folded(stored), stored.holder, stored.length, ending):
                break

    async def _sweep(self) -> None:
        """Seal what is long overdue. Until then its holder may still have moves to store."""
        _, clock, _, store = self._context
        while self._contact.steady:
            overdue = await store.runs.overdue(clock.now() - STEADY_MS, _SWEEP_RUNS)
            await asyncio.gather(*(self.seal_stored(run, "time") for run in overdue))
            if len(overdue) < _SWEEP_RUNS:
                break
