"""The edge of the server: websockets, HTTP and limits."""

import asyncio

from samedeal_protocol.events import Status

from .. import metrics
from ..play import House
from ..tasks import paced
from .limits import Limits
from .session import Session
from .socket import Socket

KEEPALIVE_MS = 15_000
_PRUNE_MS = 60_000
_GAUGES_MS = 1_000


class Gateway:
    def __init__(self, house: House, invite_origin: str | None) -> None:
        settings = house.context.settings
        self.house = house
        self.clock = house.context.clock
        self.invite_origin = invite_origin
        self.origins = {*settings.allowed_origins, settings.public_url}
        self.limits = Limits(settings, self.clock)
        self.sessions: dict[Socket, Session] = {}

    def start(self) -> None:
        _, _, tasks, store = self.house.context
        tasks.repeat(KEEPALIVE_MS, self._keep_alive)
        tasks.repeat(_PRUNE_MS, self.limits.prune)
        tasks.repeat(_GAUGES_MS, self._set_gauges)
        tasks.spawn(self._announce_solver())
        store.link.on_change.append(self._announce)
        store.bus.on("erased", self._on_erased)

    def status(self) -> Status:
        away = self.house.context.store.link.away
        return {"type": "status", "store": away, "solver": self.house.analyst.notice}

    def _announce(self) -> None:
        for session in list(self.sessions.values()):
            session.visitor.tell(self.status())

    async def _announce_solver(self) -> None:
        if self.house.solver:
            await self.house.solver.ready.wait()
            self._announce()

    def _on_erased(self, player: str) -> None:
        for socket, session in list(self.sessions.items()):
            visitor = session.visitor
            if visitor.player and visitor.player.id == player:
                if visitor.held:
                    visitor.held.close("resigned")
                if visitor.room:
                    visitor.room.refresh()
                socket.restart()

    async def _keep_alive(self) -> None:
        async for socket in paced(list(self.sessions), every=200):
            socket.keep_alive()

    async def _set_gauges(self) -> None:
        metrics.CONNECTIONS.set(len(self.sessions))
        metrics.RUNS.set(len(self.house.holdings))
        metrics.ROOMS.set(len(self.house.room_feeds))
        metrics.TASKS.set(len(asyncio.all_tasks()))
        metrics.STORE_UP.set(not self.house.context.store.link.away)
