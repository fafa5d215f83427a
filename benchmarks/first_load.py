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
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from anyio.from_thread import start_blocking_portal
from playwright.sync_api import Browser, sync_playwright

from samedeal_server.store.embedded import embedded_redis
from tests.browser import chromium, deals
from tests.servers import Site

from .slow_link import SlowLink

STOPWATCH = """
    const drawn = (selector) => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const element = document.querySelector(selector);
            if (!element) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(resolve, 0, element));
        });
        observer.observe(document, { childList: true, subtree: true });
    });
    window.times = drawn(".way:last-child").then(async (solo) => {
        const home_ms = performance.now();
        solo.click();
        await drawn(".table-live [data-card]");
        return { home_ms, cards_ms: performance.now() };
    });
"""


def visit(browser: Browser, link: SlowLink, port: int, slowdown: float) -> dict[str, float]:
    before = link.carried["down"]
    with browser.new_context(**deals.PHONE) as phone:
        page = phone.new_page()
        page.add_init_script(STOPWATCH)
        phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(f"http://{chromium.FARAWAY}:{port}", wait_until="commit")
        times = page.evaluate("times")
        page.wait_for_load_state("networkidle")
    return {**times, "bytes": link.carried["down"] - before}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--delay-ms", type=int, default=150)
    parser.add_argument("--mbits", type=float, default=1.6)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(stack.enter_context(embedded_redis(folder))).start()
        stack.callback(site.stop)
        link = SlowLink(site.port, options.delay_ms, options.mbits * 1e6)
        port = stack.enter_context(start_blocking_portal()).call(link.listen)
        browser = chromium.launch(stack.enter_context(sync_playwright()))
        stack.callback(browser.close)
        visits = [visit(browser, link, port, options.slowdown) for _ in range(options.runs)]
    figures = {}
    for name in visits[0]:
        values = [round(each[name]) for each in visits]
        figures[name] = median(values)
        print(f"{name:9} {figures[name]:7,.0f}   ({min(values):,} to {max(values):,})")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
