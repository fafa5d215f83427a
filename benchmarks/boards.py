"""Leaderboards: how soon watchers see a finish, reading a huge board, and a crowd's traffic.

    python -m benchmarks.boards [push] [read] [traffic] [--scale 0.1]

The last line printed is the figures as JSON.
"""

import json
from collections import defaultdict
from contextlib import AsyncExitStack
from time import monotonic

import uvloop

from .load import daily, race, report
from .load.guest import Guest, crowd, each
from .load.race import percentile_ms
from .load.racer import Racer
from .load.schedule import most_moves
from .load.script import script
from .load.servers import Server, samedeal, second_process
from .load.wire import WrongAnswer, http

FINISHES = 40
READERS, READS = 100, 20
PAGES = {"top": "/api/leaderboards/daily/golf", "my_rank": "/api/leaderboards/daily/golf?around=me"}
WARM_UP_S, PLAY_S = 3, 20
HEAD_START = 20
"""Players first make up to this many moves, as people do not all start the daily in step."""


async def push(scale: float) -> dict[str, float]:
    """From a player's `resign` on one process to the new top on each watcher of another."""
    size = int(1_000 * scale)
    with samedeal() as first, second_process(first) as second:
        await daily.add_rows(first, 1_000, most_cards=0)
        async with crowd(second.port, size, named=False) as watchers:
            await each(daily.follow, watchers)
            delays = await daily.time_finishes(first, watchers, FINISHES)
    p50, p99, most = (percentile_ms(delays, percent) for percent in (50, 99, 100))
    report.show(
        f"{FINISHES} finishes that change the top, seen from another process",
        ["Watchers", "p50, ms", "p99, ms", "Slowest, ms"],
        [[size, p50, p99, most]],
    )
    return {"push_p99_ms": p99}


async def read(scale: float) -> dict[str, float]:
    """Over HTTP, one request at a time. The two boards take turns, so noise falls on both."""
    small, large = int(10_000 * scale), int(1_000_000 * scale)
    times: defaultdict[tuple[str, int], list[float]] = defaultdict(list)

    async def visit(server: Server, rows: int, reader: Guest) -> None:
        async with http(server.port) as connection:
            for page, path in [*PAGES.items()] * READS:
                token, began = reader.token if page == "my_rank" else None, monotonic()
                answer = await connection.get(path, token)
                times[page, rows].append(monotonic() - began)
                board = json.loads(answer)
                if board["total"] != rows or (token and board["you"] not in board["entries"]):
                    raise WrongAnswer(f"{path} gave {board}")

    async with AsyncExitStack() as stack:
        sites = []
        for rows in small, large:
            server = stack.enter_context(samedeal())
            readers = await stack.enter_async_context(crowd(server.port, READERS))
            await daily.add_rows(server, rows, most_cards=240, guests=readers)
            sites.append((server, rows, readers))
        for number in range(READERS):
            for server, rows, readers in sites:
                await visit(server, rows, readers[number])

    p99 = {key: percentile_ms(taken, 99) for key, taken in times.items()}
    report.show(
        f"Reading a board, {READERS * READS:,} times each",
        ["Page", "Entries", "p50, ms", "p99, ms"],
        ([*key, percentile_ms(times[key], 50), p99[key]] for key in sorted(times)),
    )
    return {f"{page}_p99_ms": p99[page, large] for page in PAGES} | {
        f"{page}_growth": p99[page, large] / p99[page, small] for page in PAGES
    }


async def traffic(scale: float) -> dict[str, float]:
    """Everyone plays the daily at two moves a second, and follows its board."""
    rows = []
    for size in int(500 * scale), int(5_000 * scale):
        with samedeal() as server:
            await daily.add_rows(server, 1_000, most_cards=240)
            seed, length = await daily.todays_seed(server), most_moves(WARM_UP_S + PLAY_S)
            scripts = [script("golf", seed, n, HEAD_START + length) for n in range(size)]
            async with crowd(server.port, size) as guests:
                await each(daily.enter, guests, at_once=200)
                racers = list(map(Racer, guests, scripts))
                await each(Racer.begin, racers)
                for number, racer in enumerate(racers):
                    racer.burst(number * 17 % HEAD_START)
                await race.settle(racers)
                played = (await race.play(server, racers, WARM_UP_S, PLAY_S)).check()
        usage, flip_p99 = played.usage, percentile_ms(played.tally.flips, 99)
        rate = played.bytes_received / size / usage.wall
        rows.append((size, rate, usage.server / usage.wall, flip_p99))
    columns = ["Players", "Bytes a second to each", "Server's core, busy", "Flip p99, ms"]
    report.show("A daily room", columns, rows)
    (_, few, *_), (_, many, *_) = rows
    return {"bytes_a_second": many, "bytes_growth": many / few}


PARTS = {part.__name__: part for part in (push, read, traffic)}


def main() -> None:
    options = report.parse_parts(__doc__, PARTS)
    figures: dict[str, float] = {}
    for name in options.names:
        figures |= uvloop.run(PARTS[name](options.scale))
    print(json.dumps({name: round(figure, 3) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
