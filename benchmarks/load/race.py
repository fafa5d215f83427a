"""Fills a server with rooms of racers, has them play, and works out what it cost."""

import asyncio
import gc
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from hashlib import md5
from math import ceil, nan
from operator import sub
from time import monotonic
from typing import NamedTuple, TypeAlias

from .guest import Guest, each
from .racer import Racer, Tally
from .schedule import Schedule, most_moves
from .script import script
from .servers import Server, Usage
from .wire import WrongAnswer

ROUND_S = 600
HEAD_START = 44
"""Racers first make up to this many moves, about one Golf deal, so new deals come steadily."""
SETTLE_S = 5
KEPT_UP = 0.95
"""With a smaller share of its moves answered, a measurement says nothing of cost."""

OpenRoom: TypeAlias = Callable[[int, str, str, int], Awaitable[list[Guest]]]
"""From a port, a game, a seed and a size, to the room's guests by seat, with its round begun."""


class Played(NamedTuple):
    tally: Tally
    usage: Usage
    acked: int
    """Moves acknowledged while measuring: fewer than were sent, if the server fell behind."""
    bytes_received: int
    rss: int
    faults: Counter[str]

    def check(self) -> "Played":
        if self.faults:
            raise WrongAnswer(str(self.faults.most_common(3)))
        if self.acked < KEPT_UP * self.tally.moves:
            raise WrongAnswer(f"The server fell behind: {self.acked} of {self.tally.moves} moves.")
        return self


def percentile_ms(seconds: Sequence[float], percent: float) -> float:
    return sorted(seconds)[ceil(len(seconds) * percent / 100) - 1] * 1000 if seconds else nan


async def gather_room(port: int, game: str, seed: str | None, size: int) -> list[Guest]:
    host, *others = guests = [Guest() for _ in range(size)]
    await each(lambda seat: guests[seat].hello(port, f"Player {seat}"), range(size))
    await host.ask("create", game=game, seconds=ROUND_S, seed=seed)
    for guest in others:
        await guest.ask("join", code=host.code)
    return guests


async def open_room(port: int, game: str, seed: str, size: int) -> list[Guest]:
    guests = await gather_room(port, game, seed, size)
    await guests[0].ask("start")
    return guests


def room_seed(number: int) -> str:
    """A seed of its own for each room, so that no server gains by remembering a shuffle."""
    return md5(str(number).encode(), usedforsecurity=False).hexdigest()


async def fill(
    port: int,
    players: int,
    size: int,
    seconds: float,
    *,
    game: str = "golf",
    seed_of: Callable[[int], str] = room_seed,
    opener: OpenRoom = open_room,
) -> list[Racer]:
    """Seat the players in rooms of `size`, each with moves enough for `seconds` of play."""
    numbers = range(players // size * size)
    head_starts = [number * 17 % HEAD_START for number in numbers]
    scripts = [
        script(game, seed_of(number // size), number, head_start + most_moves(seconds))
        for number, head_start in enumerate(head_starts)
    ]
    # Scripts are kept for later runs, and are too many to walk at every collection.
    gc.collect()
    gc.freeze()

    async def seat(first: int) -> list[Racer]:
        guests = await opener(port, game, seed_of(first // size), size)
        room = list(map(Racer, guests, scripts[first : first + size]))
        for racer in room:
            racer.rivals = room
        return room

    async def get_going(number: int) -> None:
        racer = racers[number]
        await racer.begin()
        racer.burst(head_starts[number])
        # The pong shows that the burst has been read, so that bursts do not pile up.
        racer.guest.write(racer.guest.PING)
        await racer.guest.until("pong")

    rooms = await each(seat, numbers[::size], at_once=ceil(128 / size))
    racers = [racer for room in rooms for racer in room]
    await each(get_going, numbers, at_once=64)
    return racers


async def play(server: Server, racers: Sequence[Racer], warm_up_s: float, seconds: float) -> Played:
    """Keep everyone moving, and measure the `seconds` that follow the warm-up."""

    def totals() -> tuple[int, int]:
        return sum(r.acked for r in racers), sum(r.guest.bytes_received for r in racers)

    schedule = Schedule(racers, warm_up_s + seconds)
    tally = Tally()
    for racer in racers:
        racer.tally = tally
    # A collection here would be taken for a slow server.
    gc.disable()
    began = monotonic()
    tally.since, tally.until = began + warm_up_s, began + warm_up_s + seconds
    playing = asyncio.create_task(schedule.run(began, tally))
    await asyncio.sleep(warm_up_s)
    totals_before, before = totals(), server.usage()
    await playing
    usage, rss = server.usage().since(before), server.rss()
    acked, received = map(sub, totals(), totals_before)
    faults = await settle(racers)
    gc.enable()
    return Played(tally, usage, acked, received, rss, faults)


async def settle(racers: Sequence[Racer]) -> Counter[str]:
    """Wait for the last answers, and return all that went wrong."""
    give_up = monotonic() + SETTLE_S
    for racer in racers:
        while not (racer.settled or racer.guest.fault):
            if monotonic() > give_up:
                racer.guest.fail(f"An answer was still missing {SETTLE_S} s after the last move.")
            await asyncio.sleep(0.002)
    return Counter(racer.guest.fault for racer in racers if racer.guest.fault)
