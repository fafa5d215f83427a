"""Steps that the tests of faults and of operations share."""

import asyncio
import subprocess

from ..servers import PATIENCE_S, SAMEDEAL, eventually


async def soon(check):
    """`eventually`, while this test's own clients keep running."""
    return await asyncio.to_thread(eventually, check)


async def make_moves(run, count):
    async with asyncio.timeout(PATIENCE_S):
        for _ in range(count):
            await run.play(run.legal_moves[0])


def samedeal(*arguments, **options):
    command = [SAMEDEAL, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def complaint(finished):
    """The one line with which a command failed."""
    assert finished.returncode == 1, finished
    (line,) = finished.stderr.splitlines()
    assert line.startswith("samedeal: ")
    return line
