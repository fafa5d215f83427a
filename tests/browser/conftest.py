import os
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect, sync_playwright

from . import chromium
from .crowd import Crowd

PATIENCE_MS = 20_000

# The browser logs these by itself, when the server refuses something or is away.
_NETWORK_NOISE = re.compile(
    r"Failed to load resource: (the server responded with a status of 4|net::ERR_)"
    r"|WebSocket connection to .* failed"
)


# Playwright keeps an event loop running, so it must be gone before any async test starts.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        if browser is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("No Chromium: put one on PATH, or run `playwright install chromium`.")
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, site):
    """Opens a path on `site`, or a whole address, on a new device.

    A script error, a CSP violation or a request to another origin fails the test.
    """
    contexts, faults = [], []

    def logged(message):
        if message.type == "error" and not _NETWORK_NOISE.match(message.text):
            faults.append(message.text)

    def open_page(path="/", *, script=None, **options):
        url = path if "://" in path else site.url + path

        def requested(request):
            address = urlsplit(request.url)
            if address.netloc not in ("", urlsplit(url).netloc):
                faults.append(f"A request left the origin: {request.url}")

        context = browser.new_context(**{"viewport": {"width": 800, "height": 700}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", logged)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", requested)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def crowd(site):
    """Other players, who need no browser."""
    with start_blocking_portal() as portal, ExitStack() as stack:
        yield Crowd(site, portal, stack)
