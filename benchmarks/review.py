"""From pressing Review to seeing it, for a run that the solver has not looked at before.

    python -m benchmarks.review [--runs 40] [--slowdown 4] [--delay-ms 150] [--mbits 1.6]

A medium bot plays whole solo runs on deals from the server's own stock. Chromium, with its CPU
throttled and behind a slow link, opens each run's replay and presses Review. The time runs to the
frame that shows the finding. The last line is JSON.
"""

import argparse
import asyncio
import json
from random import Random
from statistics import median, quantiles

from samedeal_client import connect
from samedeal_protocol.bots import BOTS
from samedeal_protocol.games import GAMES
from tests.servers import eventually

from .rig import rig

PRESS_REVIEW = """async () => {
    const began = performance.now();
    document.querySelector("a[href$='/review']").click();
    await drawn(".page.narrow .panel h2");
    return performance.now() - began;
}"""


async def bots_run(url: str, game: str, rng: Random) -> str:
    """Play without the bot's pauses, for as many moves as they would have left time for."""
    async with connect(url, "Bot", bot=True) as client:
        run = await (await client.solo(game)).run()
        bot, left_ms = BOTS[game]("medium", rng), GAMES[game].race_s * 1000
        while left_ms > 0 and not run.board.won and (decision := bot.decide(run.board)):
            left_ms -= decision.pause_ms
            await run.play(decision.move)
        await (run.finished() if run.board.won else run.resign())
        return run.id


async def bots_runs(url: str, game: str, runs: int) -> list[str]:
    return await asyncio.gather(*(bots_run(url, game, Random(seed)) for seed in range(runs)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--delay-ms", type=int, default=150)
    parser.add_argument("--mbits", type=float, default=1.6)
    options = parser.parse_args()
    settings = {"solver_workers": 1, "analyses_per_minute": 1000}
    results = {}
    with rig(options.delay_ms, options.mbits * 1e6, **settings) as bench:
        eventually(bench.site.gateway.house.solver.ready.is_set, patience_s=180)
        for game in GAMES:
            runs = bench.crowd.call(bots_runs, bench.site.url, game, options.runs)
            times = []
            with bench.phone(options.slowdown) as page:
                for run in runs:
                    page.goto(f"{bench.url}/runs/{run}")
                    page.get_by_role("link", name="Review").wait_for()
                    times.append(page.evaluate(PRESS_REVIEW))

            p95 = quantiles(times, n=20, method="inclusive")[-1]

            results[game] = {"p50_ms": round(median(times)), "p95_ms": round(p95)}
            print(f"{game}: p50 {median(times):.0f} ms, p95 {p95:.0f} ms")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
