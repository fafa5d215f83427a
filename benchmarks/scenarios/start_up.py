"""Starting the command and the server."""

import asyncio
import resource
import subprocess
from statistics import median
from time import monotonic

from samedeal_protocol.cards import deal_line
from samedeal_protocol.shuffle import shuffle

from ..load import race
from ..load.guest import each, hang_up
from ..load.servers import Server, Usage, samedeal_command, serve
from ..load.wire import http
from .stopwatch import Stopwatch

COMMANDS = ("--help", "deal golf --seed 1", "solve -")
DEAL = deal_line("golf", shuffle("1", 1))


async def cli(server: Server, starts: int, watch: Stopwatch) -> None:
    """Starts of each command, whose CPU is given as the server's."""
    for command in COMMANDS:
        for _ in range(starts):
            watch.laps.append(await asyncio.to_thread(_run, command))
        wall = median(lap.wall for lap in watch.laps[-starts:])
        watch.notes.append(f"samedeal {command}: {wall * 1000:.0f} ms")


async def warm_serve(server: Server, runs: int, watch: Stopwatch) -> None:
    """Finished runs in the data folder of a server that is started again, until it is ready."""
    guests = [racer.guest for racer in await race.fill(server.port, runs, 2, 0)]
    await each(lambda guest: guest.ask("resign", run=guest.run["run"]), guests, at_once=200)
    hang_up(guests)
    server.process.terminate()
    server.process.wait()

    began = monotonic()
    with serve(server.data) as again:
        async with http(again.port) as connection:
            await connection.get("/readyz")
        now, cpu, redis, *_ = again.usage()
        watch.laps.append(Usage(now - began, cpu, redis))


def _run(command: str) -> Usage:
    def usage() -> Usage:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return Usage(monotonic(), children.ru_utime + children.ru_stime)

    before = usage()
    subprocess.check_output([*samedeal_command(), *command.split()], input=DEAL, text=True)
    return usage().since(before)
