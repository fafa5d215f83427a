"""The HTTP routes."""

import json
import re

from ..load import daily
from ..load.servers import Server
from ..load.wire import http
from .long_runs import golf_run
from .stopwatch import Stopwatch

RUN_MOVES = 360
"""Three minutes at two moves a second."""
PUBLIC = (
    "/",
    "/assets/{script}",
    "/healthz",
    "/readyz",
    "/metrics",
    "/r/{code}/qr.svg",
    "/api/rooms/{code}",
    "/api/leaderboards/daily/golf",
    "/api/leaderboards/daily/golf?limit=100",
    "/api/daily/golf",
    "/api/daily/golf/calendar",
    "/api/runs/{run}",
    "/api/runs/{run}/replay",
    "/api/runs/{run}/review",
    "/api/challenges/{challenge}",
)
PERSONAL = ("/api/me", "/api/me/export")


async def http_routes(server: Server, requests: int, watch: Stopwatch) -> None:
    """Requests to each route, one after another."""
    await daily.add_rows(server, 10_000, most_cards=240)
    guest = await golf_run(server, RUN_MOVES)
    names = {"code": guest.code, "run": guest.run["run"]}
    await guest.ask("resign", run=names["run"])
    async with http(server.port) as connection:
        issued = await connection.post(f"/api/runs/{names['run']}/challenge", "", guest.token)
        names["challenge"] = json.loads(issued)["id"]
        names["script"] = re.findall(r"/assets/(\S+\.js)", (await connection.get("/")).decode())[0]

    for route in PUBLIC + PERSONAL:
        path, token = route.format_map(names), guest.token if route in PERSONAL else None
        async with http(server.port) as connection:
            # The first review is the solver's work, which has its own benchmark.
            await connection.get(path, token)
            with watch.lap():
                for _ in range(requests):
                    await connection.get(path, token)
        wall, cpu, redis, *_ = (seconds * 1000 / requests for seconds in watch.laps[-1])
        watch.notes.append(f"{route:40} {wall:5.2f} ms: server {cpu:5.2f}, Redis {redis:5.2f}")
    guest.transport.abort()
