"""How much a first visit downloads, and how soon it can be played, on a slow phone.

    python -m benchmarks.first_load [--runs 7] [--slowdown 4] [--delay-ms 150] [--mbits 1.6]

Chromium, with its CPU throttled and nothing cached, opens the home page through a local proxy
that adds the delay, to TCP handshakes too, and limits the bandwidth. `home` is when the page has
been drawn and takes taps. "Play solo" is pressed in that instant, and `cards` is when the new
guest's table has been drawn. `bytes` is all that came down the link by the end, headers, icons
and socket included. The host is not localhost, so the browser gets gzip, not the smaller Brotli
that HTTPS allows. Figures are medians, and the last line is JSON.
"""

import argparse
import json
from statistics import median

from .rig import Rig, rig

STOPWATCH = """
    window.times = drawn(".way:last-child").then(async (solo) => {
        const home_ms = performance.now();
        solo.click();
        await drawn(".table-live [data-card]");
        return { home_ms, cards_ms: performance.now() };
    });
"""


def visit(bench: Rig, slowdown: float) -> dict[str, float]:
    before = bench.link.carried["down"]
    with bench.phone(slowdown, STOPWATCH) as page:
        page.goto(bench.url, wait_until="commit")
        times = page.evaluate("times")
        page.wait_for_load_state("networkidle")
    return {**times, "bytes": bench.link.carried["down"] - before}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--delay-ms", type=int, default=150)
    parser.add_argument("--mbits", type=float, default=1.6)
    options = parser.parse_args()
    with rig(options.delay_ms, options.mbits * 1e6) as bench:
        visits = [visit(bench, options.slowdown) for _ in range(options.runs)]
    figures = {}
    for name in visits[0]:
        values = [round(each[name]) for each in visits]
        figures[name] = median(values)
        print(f"{name:9} {figures[name]:7,.0f}   ({min(values):,} to {max(values):,})")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
