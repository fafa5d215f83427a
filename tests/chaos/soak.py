"""`make soak`: players come and go for a long time, and nothing may keep growing."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import mean
from time import monotonic

import psutil
import uvloop

from samedeal_client import connect
from samedeal_protocol.shuffle import shuffle

from ..ops.scraping import scrape
from .cluster import running_cluster
from .crowd import Crowd, KnownDeal
from .ledger import Ledger

RETENTION_S = 45
SAMPLES = 120
GROWTH = {"server MiB": 1.01, "solver MiB": 1.01, "tasks": 1.25, "room keys": 1.25}
"""How far the last quarter's mean may be above the third's. Counts follow the crowd, and vary."""
_EMPTIED = ("sockets", "held runs", "room keys", "journals")


def measure(cluster):
    def mebibytes(processes):
        return sum(each.memory_info().rss for each in processes) / 2**20

    def keys(kind):
        return len(cluster.redis.client.keys(f"samedeal:{kind}:*"))

    servers = [psutil.Process(server.process.pid) for server in cluster.servers]
    metrics = [scrape(server.url) for server in cluster.servers]
    return {
        "server MiB": mebibytes(servers),
        "solver MiB": mebibytes(child for server in servers for child in server.children()),
        "tasks": sum(each["samedeal_tasks"] for each in metrics),
        "sockets": sum(each["samedeal_connections"] for each in metrics),
        "held runs": sum(each["samedeal_held_runs"] for each in metrics),
        "room keys": keys("room"),
        "journals": keys("moves"),
        # Guests, their rows and their rounds are kept for far longer than a soak lasts.
        "guests": keys("player"),
        "Redis MiB": cluster.redis.client.info("memory")["used_memory"] / 2**20,
    }


def show(label, cells):
    print(
        f"{label:<16}", *(f"{cell:>11{'' if isinstance(cell, str) else '.1f'}}" for cell in cells)
    )


async def fill_deal_cache(server, guests=32):
    """Its size is bounded, but at this load it would still be filling at the end, like a leak."""

    async def deal_after_deal():
        async with connect(server.url, "Dealer") as guest:
            room = await guest.practise("golf")
            for _ in range(shuffle.cache_info().maxsize // guests):
                await room.start()
            await room.leave()

    await asyncio.gather(*(deal_after_deal() for _ in range(guests)))


async def soak(folder, *, seed, racers, minutes):
    ledger, known_deal = Ledger(), await KnownDeal.solved()
    retention = {"room_retention_s": RETENTION_S, "run_retention_s": RETENTION_S}
    with running_cluster(folder, 2, **retention) as cluster:
        before = measure(cluster)
        show("", before)
        show("before", before.values())
        await asyncio.gather(*(fill_deal_cache(server) for server in cluster.servers))
        show("caches full", measure(cluster).values())
        samples, began = [], monotonic()
        async with Crowd(cluster, ledger, known_deal, 20).playing(racers, seed):
            for number in range(1, SAMPLES + 1):
                await asyncio.sleep(began + number * minutes * 60 / SAMPLES - monotonic())
                samples.append(await asyncio.to_thread(measure, cluster))
                if number % (SAMPLES // 20) == 0:
                    show(f"minute {number * minutes / SAMPLES:.3g}", samples[-1].values())
        await asyncio.sleep(RETENTION_S + 5)
        after = measure(cluster)
        for error in cluster.errors():
            ledger.expect(False, "error", error)
    return ledger, samples, before, after


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"seed": 1, "racers": 100, "minutes": 20}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory(prefix="samedeal-soak-") as folder:
        ledger, samples, before, after = uvloop.run(soak(Path(folder), **vars(parser.parse_args())))

    size = SAMPLES // 4
    third, last = (
        {name: mean(sample[name] for sample in samples[start : start + size]) for name in after}
        for start in (2 * size, 3 * size)
    )
    print()
    show("third quarter", third.values())
    show("last quarter", last.values())
    show("all have gone", after.values())
    moves = sum(len(notes.acknowledged) for notes in ledger.runs.values())
    print(f"\n{len(ledger.tokens)} guests, {len(ledger.runs)} runs, {moves} moves\n")

    failures = [f"{name} grew" for name, most in GROWTH.items() if last[name] > most * third[name]]
    failures += [f"{name} were left" for name in _EMPTIED if after[name]]
    if after["tasks"] > before["tasks"] + 10:
        failures.append("tasks were left")
    failures += [f"{promise}: {cases[0]}" for promise, cases in ledger.broken.items() if cases]
    print("FAILED: " + "; ".join(failures) if failures else "Passed.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
