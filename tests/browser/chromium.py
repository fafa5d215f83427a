"""Finds and starts the browser."""

import shutil
from pathlib import Path

FARAWAY = "cards.test"
"""A host name that the browser maps to loopback. Plain HTTP there is not a secure context."""

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """Start the Chromium on PATH, or else Playwright's own. Without either, return None."""
    path = next(filter(None, map(shutil.which, _NAMES)), playwright.chromium.executable_path)
    if not Path(path).exists():
        return None
    flags = [f"--host-resolver-rules=MAP {FARAWAY} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=path, args=flags)
