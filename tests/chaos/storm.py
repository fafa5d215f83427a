"""`make chaos`: racers play through a seeded schedule of faults, and then everything is audited."""

import argparse
import asyncio
import gc
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from time import monotonic

import httpx
import uvloop

from samedeal_server.settings import Settings
from samedeal_server.store import open_store

from .audit import audit
from .cluster import running_cluster
from .crowd import Crowd, KnownDeal
from .faults import Faults
from .ledger import Ledger

RECOVERY_S = 2
_WARM_UP_S = 5
_CALM_S = 0.3
_SWEPT_S = 30


async def storm(folder, *, seed, servers, racers, faults, longest_s):
    """Return the ledger, with whatever the racers and the audit found."""
    ledger, known_deal = Ledger(), await KnownDeal.solved()
    with running_cluster(folder, servers) as cluster:
        crowd, done, present = Crowd(cluster, ledger, known_deal, longest_s), Counter(), []
        async with crowd.playing(racers, seed):
            await asyncio.sleep(_WARM_UP_S)
            for number, fault in enumerate(Faults(crowd, Random(seed)).schedule(faults), 1):
                name = fault.__name__.replace("_", " ")
                print(f"fault {number} of {faults}: {name}", file=sys.stderr, flush=True)
                present.append(len(crowd.racers))
                await fault()
                done[f"faults: {name}"] += 1
                await asyncio.sleep(_CALM_S)
        ledger.counts += done
        ledger.counts["racers present at a fault, on average"] = round(mean(present))
        await _audit(ledger, cluster)
        for error in cluster.errors():
            ledger.expect(False, "error", error)
    return ledger


async def _audit(ledger, cluster):
    async with (
        open_store(cluster.redis.url, Settings().retention) as store,
        httpx.AsyncClient(base_url=cluster.servers[0].url, trust_env=False) as web,
    ):
        # Runs that their racers walked away from are sealed some seconds after their deadline.
        soon_at, give_up = int(await store.probe()) + _SWEPT_S * 500, monotonic() + _SWEPT_S
        while await store.runs.overdue(soon_at, 1) and monotonic() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await audit(ledger, store, web)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"seed": 1, "servers": 3, "racers": 500, "faults": 100}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options, began = parser.parse_args(), monotonic()
    # A full collection of the ledger stops every racer, and would count as the servers' delay.
    gc.set_threshold(50_000, 10, 10**6)
    with tempfile.TemporaryDirectory(prefix="samedeal-chaos-") as folder:
        ledger = uvloop.run(storm(Path(folder), **vars(options), longest_s=20))

    print(
        f"\n{options.racers} racers, {options.servers} servers, {options.faults} faults, "
        f"seed {options.seed}, {monotonic() - began:.0f} s"
    )
    for what, count in sorted(ledger.counts.items()):
        print(f"{count:>8} {what}")
    percentiles = quantiles(ledger.recoveries_s, n=100, method="inclusive")
    print(
        f"\nFrom a server's SIGKILL to a racer's next acknowledged move, {len(ledger.recoveries_s)}"
        f" times: p50 {percentiles[49]:.2f} s, p99 {percentiles[98]:.2f} s (at most {RECOVERY_S})\n"
    )
    passed = ledger.report() and percentiles[98] <= RECOVERY_S
    print("\nPassed." if passed else "\nFAILED.")
    return not passed


if __name__ == "__main__":
    sys.exit(main())
