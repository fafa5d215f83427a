"""Bots over real sockets, choosing their moves just as the server's own do."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from random import Random
from typing import TypeAlias, get_args

from samedeal_protocol.bots import BOTS
from samedeal_protocol.errors import Rejected
from samedeal_protocol.views import BotLevel, Result

from .client import connect
from .room import Room
from .run import Run

Sleep: TypeAlias = Callable[[float], Awaitable[None]]

LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
LEAVE_TIMEOUT_S = 1


async def play_run(run: Run, level: BotLevel, rng: Random, sleep: Sleep = asyncio.sleep) -> Result:
    """Play at a human pace until the run ends, and resign a game that cannot be advanced."""
    bot = BOTS[run.game.name](level, rng)
    try:
        while not run.over and (decision := bot.decide(run.board)):
            await sleep(decision.pause_ms / 1000)
            await run.play(decision.move)
    except Rejected as error:
        if error.code != "run_over":
            raise
        return await run.finished()
    return await (run.finished() if run.board.won else run.resign())


async def play_rounds(room: Room, level: BotLevel, rng: Random) -> AsyncIterator[Result]:
    """Play every round of a room, and be ready for a rematch after each."""
    while True:
        run = await room.run()
        played = room.round
        yield await play_run(run, level, rng)
        await _rematch_after(room, played)


async def fill_room(
    url: str, code: str, levels: Sequence[BotLevel], say: Callable[[str], None]
) -> None:
    """Seat a bot for each of `levels`. They play until cancelled or one fails, and then leave."""

    async def compete(name: str, room: Room, level: BotLevel) -> None:
        async for result in play_rounds(room, level, Random()):
            say(f"{name}: {result['cards']} cards ({result['ending']}).")

    async with AsyncExitStack() as stack:
        racers = []
        for number, level in enumerate(levels, 1):
            name = f"{level.title()} bot {number}"
            client = await stack.enter_async_context(connect(url, name, bot=True))
            room = await client.join(code)
            stack.push_async_callback(_leave, room)
            racers.append(asyncio.create_task(compete(name, room, level)))
            stack.callback(racers[-1].cancel)
            say(f"{name} joined room {room.code}.")
        await asyncio.gather(*racers)


async def _rematch_after(room: Room, played: int) -> None:
    await room.until(lambda view: view["phase"] != "racing" or room.round > played)
    if room.round == played:
        with suppress(Rejected):  # The host may get the next round under way first.
            await room.rematch()


async def _leave(room: Room) -> None:
    """Leave if the server is there to be told. Otherwise the seat lapses by itself."""
    with suppress(Rejected, OSError):
        await asyncio.wait_for(room.leave(), LEAVE_TIMEOUT_S)
