"""Today's Golf daily: its crowd, its finishers, and a board with many rows already on it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from importlib.resources import files
from random import Random
from time import monotonic

from samedeal_protocol.games import GAMES
from samedeal_server.play.periods import BoardId, day_of
from samedeal_server.play.results import PACED_FROM_MOVES
from samedeal_server.settings import DAY_S, Retention
from samedeal_server.store import Store, open_store
from samedeal_server.store.boards import Row

from .guest import PATIENCE_S, Event, Guest, crowd, each
from .script import script
from .servers import Server

GOLF = GAMES["golf"]

_KEEP = Retention(room_s=DAY_S, run_s=DAY_S)
_ROWS_A_CALL = 5_000
_ADD_ROWS = """
for i = 2, #ARGV, 3 do
  redis.call("HSET", key.player(ARGV[i]), "name", "Player " .. ARGV[i])
  redis.call("ZADD", key.board(ARGV[1]), ARGV[i + 1], ARGV[i + 2])
end
"""


async def todays_seed(server: Server) -> str:
    """Read from the store, since no player may know it."""
    async with _store(server) as store:
        round = await store.rounds.read(_board().key, _now_at())
    assert round
    return round.seed


async def follow(guest: Guest) -> None:
    await guest.ask("follow", period="daily", game=GOLF.name)


async def enter(guest: Guest) -> None:
    await asyncio.gather(guest.ask("daily", game=GOLF.name), follow(guest))


async def add_rows(
    server: Server, rows: int, most_cards: int, guests: Sequence[Guest] = ()
) -> None:
    """Write so many results straight to the store. The guests get one each, strangers the rest."""
    rng, board, now_at = Random(0), _board(), _now_at()

    def row(player: str) -> Row:
        cards, reached_ms = int(rng.triangular(0, most_cards)), rng.randrange(180_000)
        standing = GOLF.standing(cards, reached_ms)
        return Row(board.key, board.ends_at, standing, reached_ms, now_at, player, player, cards)

    async with _store(server) as store:
        keys = (files("samedeal_server.store") / "lua/keys.lua").read_text()
        add = store.link.redis.register_script(keys + _ADD_ROWS)
        strangers = range(rows - len(guests))
        for first in strangers[::_ROWS_A_CALL]:
            arguments = [board.key]
            for number in strangers[first : first + _ROWS_A_CALL]:
                stored = row(player := f"{number:016}").for_script(_KEEP)
                arguments += player, str(stored["standing"]), str(stored["member"])
            await add(args=arguments)
        own = [row(guest.latest["welcome"]["player"]) for guest in guests]
        await store.boards.offer(own, now_at)
        rewriting = True
        while rewriting:
            await asyncio.sleep(0.2)
            rewriting = (await store.link.redis.info("persistence"))["aof_rewrite_in_progress"]


async def time_finishes(server: Server, watchers: Sequence[Guest], finishes: int) -> list[float]:
    """Finish runs that enter the top, at random moments. Return each one's time to each watcher.

    The board must hold no row with a card yet.
    """
    rng, seed = Random(0), await todays_seed(server)
    line = script(GOLF.name, seed, 0, 100)
    cards_after = [step.progress[1] for step in line]
    resigned: list[tuple[str, float]] = []
    seen = dict.fromkeys(watchers, 0)
    delays: list[float] = []
    all_seen = asyncio.Event()

    def on_board(watcher: Guest, event: Event, now: float) -> None:
        top = {entry["run"] for entry in event["board"]["entries"]}
        while seen[watcher] < len(resigned) and resigned[seen[watcher]][0] in top:
            delays.append(now - resigned[seen[watcher]][1])
            seen[watcher] += 1
        if len(delays) == finishes * len(watchers):
            all_seen.set()

    for watcher in watchers:
        watcher.listeners["board"] = partial(on_board, watcher)
    async with crowd(server.port, finishes) as finishers:
        await each(lambda guest: guest.ask("daily", game=GOLF.name), finishers)
        for number, guest in enumerate(finishers):
            # Each does as well as the last or better, with too few cards for the pace rule.
            cards = 1 + number * (PACED_FROM_MOVES - 1) // finishes
            await guest.rush([step[:2] for step in line[: cards_after.index(cards) + 1]])
            await asyncio.sleep(rng.uniform(0, 0.5))
            resigned.append((guest.run["run"], monotonic()))
            await guest.ask("resign", run=guest.run["run"])
    await asyncio.wait_for(all_seen.wait(), PATIENCE_S)
    return delays


def _store(server: Server) -> AbstractAsyncContextManager[Store]:
    return open_store(server.redis_url, _KEEP)


def _now_at() -> int:
    return int(time.time() * 1000)


def _board() -> BoardId:
    return BoardId.on("daily", GOLF, day_of(_now_at()))
