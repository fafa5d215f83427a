"""A server, a browser, and a slow link between them."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from typing import NamedTuple

from anyio.from_thread import start_blocking_portal
from playwright.sync_api import Browser, Page, sync_playwright

from samedeal_server.store.embedded import embedded_redis
from tests.browser import chromium, deals
from tests.browser.crowd import Crowd
from tests.servers import Site

from .slow_link import SlowLink

_DRAWN = """
    window.drawn = (selector) => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const element = document.querySelector(selector);
            if (!element) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(resolve, 0, element));
        });
        observer.observe(document, { childList: true, subtree: true });
    });
"""


class Rig(NamedTuple):
    site: Site
    crowd: Crowd
    """Players who reach the server directly."""
    link: SlowLink
    url: str
    """The server, by way of the link."""
    browser: Browser

    @contextmanager
    def phone(self, slowdown: float, script: str = "") -> Iterator[Page]:
        """A new device. Its scripts can await `drawn(selector)`: the frame that first shows it."""
        with self.browser.new_context(**deals.PHONE) as device:
            page = device.new_page()
            page.add_init_script(_DRAWN + script)
            device.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            yield page


@contextmanager
def rig(round_trip_ms: float, bits_a_second: float = inf, **settings: int) -> Iterator[Rig]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(stack.enter_context(embedded_redis(folder)), **settings).start()
        stack.callback(site.stop)
        portal = stack.enter_context(start_blocking_portal())
        link = SlowLink(site.port, round_trip_ms, bits_a_second)
        url = f"http://{chromium.FARAWAY}:{portal.call(link.listen)}"
        browser = chromium.launch(stack.enter_context(sync_playwright()))
        stack.callback(browser.close)
        yield Rig(site, Crowd(site, portal, stack), link, url, browser)
