"""From a tap to the first frame that shows it, on a slow phone over a slow link.

    python -m benchmarks.table [--taps 240] [--slowdown 4] [--delay-ms 200]

Chromium plays each game by touch at eight taps a second, with its CPU throttled, through a
local proxy that adds the delay. Times come from its trace, and run from the touch to the end of
the page's work on the next frame (`drawn`), and to that frame's presentation (`shown`). A tap on
a card that has yet to arrive can only be answered with a nudge, and is counted apart. A page of
one moving box gives the floor of the browser and the machine. The last line is JSON.
"""

import argparse
import json
import time
from functools import partial
from itertools import islice
from random import Random
from statistics import median, quantiles

from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seeded_shoe
from tests.browser import deals, pages
from tests.browser.table import NEW_DEAL_PAUSE_MS

from .rig import rig

SEED = "benchmark"
TAP_EVERY_S = 1 / 8
FRAME_S = 1 / 60
FINGER_DOWN_MS = 30
PHONE = deals.PHONE | {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2}

# Notes each pointer event in whose handler a card was moved, or else nudged by the next frame.
PROBE = """() => {
    const taps = { moved: [], nudged: [] };
    let moved;
    new MutationObserver(all => moved ||= all.some(({ target }) => target.matches(".card")))
        .observe(document.body, { subtree: true, attributeFilter: ["style"] });
    for (const type of ["pointerdown", "pointerup"]) {
        addEventListener(type, () => moved = false, true);
        addEventListener(type, ({ timeStamp }) => {
            if (type === "pointerdown") taps.nudged.push(timeStamp);
            if (moved) taps.nudged.pop(), taps.moved.push(timeStamp);
        });
    }
    return taps;
}"""

FLOOR = """<meta name="viewport" content="width=device-width">
<body style="height: 700px; touch-action: none">
<div class="card" style="width: 50px; height: 70px; background: red"></div>
<script>
document.body.onpointerdown = () => {
    const card = document.querySelector(".card");
    card.style.zIndex++;
    card.animate({ transform: ["none", "translate(99px, 99px)"] }, 200);
}
</script>"""


def one_tap_moves(game):
    """Each move of a greedy player, and whether it ends a deal. Each takes one tap, on a pile
    that stays put, so the taps can keep their schedule without looking at the page."""
    board = GAMES[game].start(seeded_shoe(SEED))
    while True:
        legal = board.legal_moves()
        choices = [move for move in legal if len(move) == 1]
        for source in "wr":
            own = [move for move in legal if move[0] == source]
            choices = own[:1] + choices if len(own) == 1 or f"{source}f" in own else choices
        before, board = board, board.play(choices[0])
        yield choices[0], board.deal != before.deal


def timed_taps(browser, page, slowdown, script):
    """Make each tap of `script`, a point or a function to pause in, and time them all."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    taps = page.evaluate_handle(PROBE)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    due, gaps, rng = time.monotonic(), [], Random(0)
    for step in script:
        if callable(step):
            step()
            due = time.monotonic()
            continue
        time.sleep(max(0, due - time.monotonic()))
        began = time.monotonic()
        tap = {"x": step[0], "y": step[1], "duration": FINGER_DOWN_MS, "gestureSourceType": "touch"}
        devtools.send("Input.synthesizeTapGesture", tap)
        gaps.append(max(TAP_EVERY_S, time.monotonic() - began))
        # Without jitter the taps lock to two moments of a frame, and luck decides which two.
        due = began + TAP_EVERY_S + rng.uniform(-FRAME_S / 2, FRAME_S / 2)
    page.wait_for_timeout(500)
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    timings = [
        event["args"]["data"]
        for event in trace
        if event["name"] == "EventTiming"
        and event["args"].get("data", {}).get("type") in ("pointerdown", "pointerup")
    ]
    figures = {"taps_a_second": round(len(gaps) / sum(gaps), 1)}
    for kind, stamps in taps.json_value().items():
        found = [min(timings, key=lambda each: abs(each["timeStamp"] - at)) for at in stamps]
        if len(found) > 1:
            drawn = [each["commitFinishTime"] - each["timeStamp"] for each in found]
            shown = [each["duration"] for each in found]
            figures[kind] = {"taps": len(found), "drawn": spread(drawn), "shown": spread(shown)}
    return figures


def spread(times_ms):
    return {"p50": round(median(times_ms), 1), "p95": round(quantiles(times_ms, n=20)[-1], 1)}


def play(game, site, page, taps, measure):
    table = (deals.golf if game == "golf" else deals.canfield)(site, page, SEED)
    page.wait_for_timeout(NEW_DEAL_PAUSE_MS)
    points = {pile: table.point(pile, buried=pile.isdigit()) for pile in GAMES[game].piles}
    moves, script = [], []
    for move, ends_deal in islice(one_tap_moves(game), taps):
        moves.append(move)
        script.append(points[move[0]])
        if ends_deal:
            script.append(partial(look_at_new_deal, table, len(moves)))
    figures = measure(page, script=script)
    pages.resign(page)
    ((_, stored),) = deals.stored_runs(site, page)
    return figures | {"lost": len(moves) - len(stored), "same_moves": stored == moves}


def look_at_new_deal(table, moves):
    table.settle(moves)
    table.page.wait_for_timeout(NEW_DEAL_PAUSE_MS + 300)


def report(name, figures):
    lost = f", {figures['lost']} lost" if "lost" in figures else ""
    print(f"{name}: {figures['taps_a_second']} taps a second{lost}")
    for kind in ("moved", "nudged"):
        if row := figures.get(kind):
            times = (
                f"{end} p50 {row[end]['p50']}, p95 {row[end]['p95']} ms"
                for end in ("drawn", "shown")
            )
            print(f"  {row['taps']:4} {kind:7}", "; ".join(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--taps", type=int, default=240)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--delay-ms", type=int, default=200)
    options = parser.parse_args()
    with rig(options.delay_ms) as bench:
        site, browser = bench.site, bench.browser
        measure = partial(timed_taps, browser, slowdown=options.slowdown)
        results = {}
        for name in ("floor", *GAMES):
            with browser.new_context(**PHONE) as phone:
                page = phone.new_page()
                if name in GAMES:
                    page.goto(bench.url)
                    results[name] = play(name, site, page, options.taps, measure)
                else:
                    page.set_content(FLOOR)
                    results[name] = measure(page, script=[(200, 400)] * (options.taps // 3))
            report(name, results[name])
    print(json.dumps(results))


if __name__ == "__main__":
    main()
