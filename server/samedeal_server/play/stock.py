"""Keeps a stock of proved deals in Redis, so that starting a race does not wait for the solver."""

import asyncio

from samedeal_protocol.games import GAMES, Game
from samedeal_protocol.shuffle import shuffle

from .. import metrics
from ..solver import SolverPool
from ..tasks import Coalesced
from .context import Context
from .dealer import new_seed

_CHECK_MS = 10_000


class Stock:
    def __init__(self, context: Context, solver: SolverPool) -> None:
        self._context = context
        self._solver = solver
        self._refill = Coalesced(context.tasks, self._fill_all)
        context.store.bus.on("dealt", lambda game: self._refill())

    async def run(self) -> None:
        await self._solver.ready.wait()
        async for _ in self._context.clock.every(_CHECK_MS):
            self._refill()

    async def _fill_all(self) -> None:
        await asyncio.gather(*(self._fill(game) for game in GAMES.values() if game.proved_deals))

    async def _fill(self, game: Game) -> None:
        settings, _, _, store = self._context
        proved = None
        while True:
            size = await store.rounds.stock(game.name, add=proved)
            metrics.STOCK.labels(game.name).set(size)
            if size >= settings.stock_deals:
                return
            seed = new_seed()
            verdict = await self._solver.prove(game.name, shuffle(seed, 1))
            proved = seed if verdict == "winnable" else None
