"""The faults. Each is done to real processes or sockets, and returns once it has been undone."""

import asyncio
from contextlib import asynccontextmanager, suppress
from time import monotonic

import psutil

from samedeal_server.store.address import TIMEOUT_S

_PATIENCE_S = 15


async def _until(condition):
    give_up = monotonic() + _PATIENCE_S
    while not condition() and monotonic() < give_up:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return condition()


class Faults:
    def __init__(self, crowd, rng):
        self._crowd, self._cluster, self._ledger = crowd, crowd.cluster, crowd.ledger
        self._rng = rng

    def schedule(self, count):
        """Every kind once, and the rest by weight, in a seeded order."""
        weights = {
            self.server_killed: 15,
            self.redis_killed: 10,
            self.redis_paused: 5,
            self.redis_stalled: 10,
            self.solver_killed: 15,
            self.links_cut: 20,
            self.rolling_restart: 4,
            self.seat_opened_twice: 21,
        }
        deck = [fault for fault, weight in weights.items() for _ in range(weight - 1)]
        extra = count - len(weights)
        faults = [*weights, *self._rng.sample(deck * (extra // len(deck) + 1), extra)]
        self._rng.shuffle(faults)
        return faults

    async def server_killed(self):
        ledger, server = self._ledger, self._rng.choice(self._cluster.servers)
        runs = [line.run for line in ledger.lines if line.server is server and line.run]
        ledger.stranded = dict.fromkeys(runs, monotonic())
        server.kill()
        # A racer who has meanwhile gone home on purpose is not waited for.
        await _until(lambda: not ledger.stranded.keys() & self._crowd.wanted)
        for run in ledger.stranded.keys() & self._crowd.wanted:
            ledger.expect(False, "stuck", run, "never came back")
        ledger.stranded = {}
        await self._cluster.restart(server)

    async def rolling_restart(self):
        for server in self._cluster.servers:
            children = server.children()
            status = await asyncio.to_thread(server.stop)
            left = [child for child in children if child.is_running()]
            self._ledger.expect(status == 0 and not left, "error", "drained with", status, left)
            await self._cluster.restart(server)

    async def redis_killed(self):
        self._cluster.redis.kill()
        async with self._outage(lambda: asyncio.to_thread(self._cluster.redis.start), told=True):
            await asyncio.sleep(self._rng.uniform(1, 3))

    async def redis_paused(self):
        """For longer than the servers wait for an answer, or for a run's holder to seal it."""
        await self._pause(TIMEOUT_S + 3, told=True)

    async def redis_stalled(self):
        """Too briefly for a server to give up on its call."""
        await self._pause(self._rng.uniform(0.2, 1.5), told=False)

    async def solver_killed(self):
        server = self._rng.choice(self._cluster.servers)
        assert await _until(server.children), "The solver worker was not replaced."
        for worker in server.children():
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    async def links_cut(self):
        for line in list(self._ledger.lines):
            if line.run and self._rng.random() < 0.1:
                line.cut_next = self._rng.choice(("in", "out"))

    async def seat_opened_twice(self):
        playing = [racer for racer in self._crowd.racers if racer.way_in]
        racers = self._rng.sample(playing, min(len(playing), 10))
        servers = self._rng.sample(self._cluster.listed, 2)
        self._ledger.counts["seats opened on two servers at once"] += len(racers)
        await asyncio.gather(
            *(racer.intrude(racer.way_in, each) for racer in racers for each in servers)
        )

    async def _pause(self, seconds, told):
        redis = self._cluster.redis
        redis.pause()
        paused = psutil.Process(redis.process.pid)
        await _until(lambda: paused.status() == psutil.STATUS_STOPPED)
        async with self._outage(lambda: asyncio.to_thread(redis.resume), told):
            await asyncio.sleep(seconds)

    @asynccontextmanager
    async def _outage(self, restore, told):
        ledger = self._ledger
        ledger.outage, witnesses = set(), set(ledger.lines)
        yield
        for line in witnesses & ledger.lines if told else ():
            ledger.expect(line.store_notice, "untold", line.run, "away")
        ledger.counts["moves sent while Redis was away"] += len(ledger.outage)
        ledger.outage = None
        await restore()
        back = await _until(lambda: not any(line.store_notice for line in ledger.lines))
        ledger.expect(back, "untold", "back")
