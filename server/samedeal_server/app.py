"""Wires one server process together."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from typing import cast

import uvicorn

from .clock import Clock
from .gateway import Gateway
from .gateway.http import HEADERS, application
from .gateway.http_connection import HttpConnection
from .gateway.socket import Socket
from .network import BACKLOG, invite_origin
from .play import Context, House
from .settings import Settings
from .solver import SolverPool
from .store import open_store
from .tasks import Tasks

_DRAIN_S = 5


@asynccontextmanager
async def serving(
    settings: Settings, listener: socket.socket, clock: Clock
) -> AsyncIterator[Gateway]:
    """Serve on the listener. On the way out, send the players elsewhere and store their moves."""
    assert settings.redis_url
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(
            open_store(settings.redis_url, settings.retention, settings.data_dir)
        )
        solver = None
        if settings.solver_workers:
            solver = await stack.enter_async_context(SolverPool(settings.solver_workers))
        house = House(Context(settings, clock, Tasks(clock), store), solver)
        await stack.enter_async_context(house.running())
        gateway = Gateway(house, invite_origin(settings, listener))
        gateway.start()

        server = _Server(_config(gateway))
        task = asyncio.create_task(server.serve([listener]))
        try:
            yield gateway
        finally:
            server.should_exit = True
            await task


def _config(gateway: Gateway) -> uvicorn.Config:
    return uvicorn.Config(
        application(gateway),
        http=cast(type[asyncio.Protocol], partial(HttpConnection, gateway.limits)),
        ws=cast(type[asyncio.Protocol], partial(Socket, gateway)),
        lifespan="off",
        log_config=None,
        # Paths hold room codes and challenge links.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        headers=HEADERS,
        backlog=BACKLOG,
        timeout_graceful_shutdown=_DRAIN_S,
    )


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to whoever entered `serving`."""
        yield
