"""Many people at once."""

import asyncio
import time

from ..load import daily, race
from ..load.guest import Guest, crowd, each, hang_up
from ..load.racer import Racer
from ..load.servers import Server
from ..load.wire import WrongAnswer
from .stopwatch import Stopwatch

ROOMS = 20
FINISHES = 20
WINNABLE_SEED = "benchmark"


async def canfield_moves(server: Server, players: int, watch: Stopwatch) -> None:
    """Players racing in pairs for 10 s, at two moves a second."""
    racers = await race.fill(
        server.port, players, 2, 12, game="canfield", seed_of=lambda room: WINNABLE_SEED
    )
    played = (await race.play(server, racers, 2, 10)).check()
    hang_up(racer.guest for racer in racers)
    watch.laps.append(played.usage)
    watch.notes.append(f"{played.usage.server * 1e6 / played.acked:.1f} µs of the server a move")
    watch.note_spread("turned cards came in", played.tally.flips)


async def create_rooms(server: Server, rooms: int, watch: Stopwatch) -> None:
    """Rooms opened at once."""
    async with crowd(server.port, rooms) as hosts:
        await watch.stampede(lambda host: host.ask("create", game="golf"), hosts)


async def start_round(server: Server, racers: int, watch: Stopwatch) -> None:
    """Racers in each of 20 rooms that start together. The idle countdown is left out."""
    rooms = [await race.gather_room(server.port, "golf", None, racers) for _ in range(ROOMS)]
    guests = [guest for room in rooms for guest in room]
    hosts = {room[0] for room in rooms}

    async def see_countdown(guest: Guest) -> None:
        if guest in hosts:
            await guest.ask("start")
        await guest.until("room", lambda event: event["room"]["phase"] == "racing")

    def starts(guest: Guest) -> float:
        starts_at: int = guest.latest["room"]["room"]["round"]["starts_at"]
        return starts_at / 1000 - time.time() + time.monotonic()

    await watch.stampede(see_countdown, guests)
    due = [starts(guest) for guest in guests]
    await asyncio.sleep(min(due) - time.monotonic() - 0.005)
    with watch.lap():
        dealt = await each(lambda guest: guest.until("snapshot"), guests)
    watch.note_spread("cards were late by", [at - on for at, on in zip(dealt, due, strict=True)])
    hang_up(guests)


async def midnight(server: Server, players: int, watch: Stopwatch) -> None:
    """Players who enter the daily at once, and follow its board."""
    async with crowd(server.port, players) as guests:
        await watch.stampede(daily.enter, guests)


async def reconnect(server: Server, players: int, watch: Stopwatch) -> None:
    """Players racing in pairs, who all lose their link at once and return to their boards."""
    racers = await race.fill(server.port, players, 2, 0)
    await race.settle(racers)
    returned = []

    async def come_back(racer: Racer) -> None:
        returned.append(guest := await racer.guest.come_back(server.port))
        if len(guest.run["moves"]) != racer.acked:
            raise WrongAnswer(f"{racer.acked} moves came back as {guest.run['moves']}.")

    await watch.stampede(come_back, racers)
    hang_up(returned)


async def board_watchers(server: Server, watchers: int, watch: Stopwatch) -> None:
    """Watchers who open a board at once, then see 20 finishes over about 5 s change its top."""
    await daily.add_rows(server, 1_000, most_cards=0)
    async with crowd(server.port, watchers, named=False) as guests:
        await watch.stampede(daily.follow, guests)
        with watch.lap():
            delays = await daily.time_finishes(server, guests, FINISHES)
    watch.note_spread("a finish was seen in", delays)
