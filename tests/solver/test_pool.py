"""The pool, with real worker processes."""

import asyncio
import os
import signal
import subprocess
import sys

import psutil
import pytest

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import TURN, UNDO
from samedeal_server.solver import SolverPool, process
from samedeal_server.solver.pool import ATTEMPTS, QUEUE_LIMIT

from .samples import AMPLE_MS, GOLF, HARD, UNWINNABLE, WINNABLE, after

PATIENCE_S = 120


@pytest.fixture
async def pool():
    async with SolverPool() as pool:
        await asyncio.wait_for(pool.ready.wait(), PATIENCE_S)
        yield pool


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def start_endless_search(pool):
    task = asyncio.create_task(pool.solve("canfield", HARD, budget_ms=AMPLE_MS))
    await asyncio.sleep(0)
    await until(lambda: not pool.queued)
    return task


async def solves_a_deal(pool):
    job = pool.solve("canfield", WINNABLE[0], budget_ms=AMPLE_MS)
    return after("canfield", WINNABLE[0], (await asyncio.wait_for(job, 20)).moves).won


async def test_it_proves_solves_from_any_position_and_reviews(pool):
    assert await pool.prove("canfield", WINNABLE[0]) == "winnable"
    assert await pool.prove("canfield", UNWINNABLE[0]) == "unwinnable"

    played = [TURN, TURN, UNDO]
    solution = await pool.solve("canfield", WINNABLE[0], played, budget_ms=AMPLE_MS)
    assert after("canfield", WINNABLE[0], played + solution.moves).won

    deck, best = GOLF[10]
    line = (await pool.solve("golf", deck, budget_ms=AMPLE_MS)).moves
    assert (await pool.solve("golf", deck, line[:20], budget_ms=AMPLE_MS)).best == best
    assert (await pool.solve("golf", deck, line[:10], budget_ms=AMPLE_MS)).best == best

    decks, bests = zip(*GOLF[:12], strict=True)
    analysis = await pool.review("golf", decks, [], budget_ms=AMPLE_MS)
    assert analysis == {"outcome": None, "mistake": None, "best": list(bests)}
    analysis = await pool.review("canfield", WINNABLE[:1], played, budget_ms=AMPLE_MS)
    assert analysis["outcome"] == "winnable"


async def test_following_hints_keeps_to_one_line_with_no_more_searching(pool):
    line = (await pool.solve("canfield", WINNABLE[1], budget_ms=AMPLE_MS)).moves
    for played in range(1, len(line)):
        hint = await pool.solve("canfield", WINNABLE[1], line[:played], budget_ms=0)
        assert hint.moves == line[played:]


async def test_a_bad_job_is_refused_and_costs_no_worker(pool):
    pids = pool.pids
    with pytest.raises(Rejected, match="no move to undo"):
        await pool.solve("canfield", HARD, [UNDO], budget_ms=10)
    with pytest.raises(Rejected, match="Unknown game"):
        await pool.prove("spider", HARD)
    line = (await pool.solve("golf", HARD, budget_ms=AMPLE_MS)).moves
    with pytest.raises(Rejected, match="already over"):
        await pool.solve("golf", HARD, line, budget_ms=10)
    assert pool.pids == pids


async def test_after_a_cancelled_search_the_same_worker_solves_the_next_deal(pool):
    pids = pool.pids
    (await start_endless_search(pool)).cancel()
    assert await solves_a_deal(pool)
    assert pool.pids == pids


async def test_a_search_is_retried_when_killed_then_unknown_and_the_next_deal_is_solved(pool):
    search = await start_endless_search(pool)
    for attempt in range(1, ATTEMPTS + 1):
        os.kill(pool.pids[0], signal.SIGKILL)
        if attempt < ATTEMPTS:
            await until(lambda: pool.queued)
            await until(lambda: not pool.queued)
    assert (await search).verdict == "unknown"
    assert await solves_a_deal(pool)


async def test_dealing_passes_a_full_queue_of_analysis_and_cancelling_frees_the_queue(pool):
    tasks = [await start_endless_search(pool)]
    for _ in range(QUEUE_LIMIT):
        tasks.append(asyncio.create_task(pool.solve("canfield", HARD, budget_ms=AMPLE_MS)))
    await until(lambda: pool.queued == QUEUE_LIMIT)
    with pytest.raises(Rejected) as refusal:
        await pool.solve("canfield", HARD, budget_ms=10)
    assert refusal.value.code == "busy"

    assert await pool.prove("canfield", WINNABLE[0]) == "winnable"
    assert not any(task.done() for task in tasks)

    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert pool.queued == 0
    assert await solves_a_deal(pool)


async def test_leaving_ends_every_worker_and_answers_every_job():
    async with SolverPool() as pool:
        running = await start_endless_search(pool)
        waiting = asyncio.create_task(pool.solve("canfield", HARD, budget_ms=AMPLE_MS))
        await until(lambda: pool.queued)
        (pid,) = pool.pids
    assert not psutil.pid_exists(pid)
    for job in (running, waiting, pool.prove("canfield", HARD)):
        with pytest.raises(Rejected, match="has stopped"):
            await job


@pytest.mark.parametrize("started", [0, 2])
async def test_leaving_before_the_kernels_are_compiled_leaves_no_child(
    started, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    before = set(psutil.Process().children())
    async with SolverPool(2) as pool:
        await asyncio.sleep(0)
        await until(lambda: len(pool.pids) >= started)
    assert not pool.ready.is_set()
    assert set(psutil.Process().children()) <= before


async def test_workers_that_cannot_start_give_an_error_rather_than_a_long_wait(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-c", "raise SystemExit(3)"))
    async with SolverPool(2) as pool:
        with pytest.raises(Rejected, match="could not start"):
            await asyncio.wait_for(pool.prove("canfield", HARD), PATIENCE_S)


PARENT = f"""
import asyncio, sys
from samedeal_server.solver import SolverPool

async def main():
    async with SolverPool() as pool:
        search = asyncio.create_task(pool.solve("canfield", {HARD}, budget_ms={AMPLE_MS}))
        await pool.prove("canfield", {WINNABLE[0]})
        print(*pool.pids, "numba" in sys.modules or "numpy" in sys.modules, flush=True)
        await search

asyncio.run(main())
"""


def test_a_worker_is_niced_keeps_numba_to_itself_and_dies_with_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        try:
            pid, imported = parent.stdout.readline().split()
            worker = psutil.Process(int(pid))
            assert imported == b"False"
            assert worker.nice() == min(19, os.nice(0) + 10)
            assert os.getsid(worker.pid) != os.getsid(parent.pid), "Ctrl-C would reach it"
        finally:
            parent.kill()
    asyncio.run(until(lambda: has_ended(worker)))


def has_ended(orphan):
    try:
        return orphan.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
