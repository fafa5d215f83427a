"""Parties of racers who come, play races, solo runs or the daily, and go."""

import asyncio
import traceback
from contextlib import AsyncExitStack, asynccontextmanager
from math import inf
from random import Random
from typing import NamedTuple

from samedeal_client import Room
from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seed_hash, shuffle
from samedeal_server.solver import SolverPool

from .racer import Racer, persist

PARTY_SIZES = (1, 1, 1, 1, 2, 2, 3, 4, 8)
_WIND_DOWN_S = 60


class KnownDeal(NamedTuple):
    """A Canfield deal that racers know how to win."""

    seed: str
    line: list

    @classmethod
    async def solved(cls):
        """The one with the shortest line among a few, so that it fits in a short race."""
        deals = []
        async with SolverPool() as solver:
            for seed in map(str, range(30)):
                solution = await solver.solve("canfield", shuffle(seed, 1), budget_ms=20)
                if solution.verdict == "winnable":
                    deals.append(cls(seed, solution.moves))
        return min(deals, key=lambda deal: len(deal.line))

    def line_for(self, run):
        return self.line if run.seed_hash == seed_hash(self.seed) else None


class Crowd:
    def __init__(self, cluster, ledger, known_deal, longest_s):
        self.cluster, self.ledger, self.known_deal = cluster, ledger, known_deal
        self.racers = {}
        """Those who are here now, in order of arrival."""
        self.wanted = set()
        """The runs that they are playing."""
        self.closing = False
        self._longest_s = longest_s

    @asynccontextmanager
    async def playing(self, size, seed):
        """Keep `size` racers playing. On the way out, let each finish the run that they are in."""
        rng, parties = Random(seed), []
        while size:
            party = min(rng.choice(PARTY_SIZES), size)
            parties.append(asyncio.create_task(self._come_and_go(party, Random(rng.random()))))
            size -= party
        try:
            yield
            self.closing = True
            _, stuck = await asyncio.wait(parties, timeout=_WIND_DOWN_S)
            self.ledger.expect(not stuck, "stuck", len(stuck), "parties never finished")
        finally:
            for party in parties:
                party.cancel()
            await asyncio.wait(parties)

    async def _come_and_go(self, size, rng):
        await asyncio.sleep(rng.random())
        while not self.closing:
            visit = self._race if size > 1 else rng.choice((self._solo, self._daily))
            try:
                async with AsyncExitStack() as stack:
                    racers = [Racer(self, Random(rng.random())) for _ in range(size)]
                    await asyncio.gather(*map(stack.enter_async_context, racers))
                    await visit(racers, rng.choice(list(GAMES)), rng)
            except Exception as error:
                self.ledger.expect(False, "stuck", "".join(traceback.format_exception(error)))

    async def _daily(self, racers, game, rng):
        (racer,) = racers
        date = (await persist(lambda: racer.client.daily(game))).date
        await racer.play(lambda tab: tab.daily(game, date=date), self._length_s(rng), resign=True)

    async def _solo(self, racers, game, rng):
        (racer,) = racers
        code = (await persist(lambda: racer.client.solo(game))).code
        for number in range(1, rng.randint(1, 3) + 1):
            if number > 1 and self.closing:
                break
            await _begin(racer, code, number, Room.start)
            await racer.play(_way_to(code), self._length_s(rng), resign=True)

    async def _race(self, racers, game, rng):
        host, seconds = racers[0], self._length_s(rng)
        seed = self.known_deal.seed if game == "canfield" and rng.random() < 0.3 else None
        seconds = self._longest_s if seed else seconds
        room = await persist(lambda: host.client.create_room(game, seconds=seconds, seed=seed))
        for racer in racers[1:]:
            await persist(lambda racer=racer: racer.client.join(room.code))
        await _begin(host, room.code, 1, Room.start)
        rounds = rng.randint(1, 3)
        for number in range(1, rounds + 1):
            last = number == rounds or self.closing
            async with asyncio.TaskGroup() as group:
                for racer in racers:
                    group.create_task(self._round(racer, room.code, number, last))
            if last or self.closing:
                break

    async def _round(self, racer, code, number, last):
        if number > 1:
            await _begin(racer, code, number, Room.rematch)
        temper = racer.rng.random()
        if last and temper < 0.1:
            # Nobody holds this run at its deadline, so some server has to sweep it up.
            await racer.play(_way_to(code), 2, resign=False)
            await racer.client.close()
            return
        await racer.play(_way_to(code), 3 if temper > 0.9 else inf, resign=temper > 0.9)

        async def see_results():
            room = await racer.client.join(code)
            view = await room.until(lambda view: view["phase"] == "results")
            self.ledger.standings[code, number].append(view["round"])
            if last and temper < 0.5:
                self.ledger.left.add(racer.client.player)
                await room.leave()

        await persist(see_results)

    def _length_s(self, rng):
        return rng.randint(5, self._longest_s)


async def _begin(racer, code, number, request):
    async def ask():
        room = await racer.client.join(code)
        if room.round < number and room.view["phase"] != "dealing":
            await request(room)
        await room.until(lambda view: room.round >= number)

    await persist(ask)


def _way_to(code):
    async def way_in(client):
        return await (await client.join(code)).run()

    return way_in
