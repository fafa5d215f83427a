"""Real servers for tests: in a thread, where time can be passed in, or as a process."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import psutil
import uvloop
from redis import Redis

from samedeal_server import network
from samedeal_server.app import serving
from samedeal_server.clock import Clock
from samedeal_server.settings import Settings

SAMEDEAL = str(Path(sys.executable).with_name("samedeal"))
PATIENCE_S = 30


def eventually(check, patience_s=PATIENCE_S):
    """Wait for another thread or process to make `check` true, and return what it gave."""
    give_up = time.monotonic() + patience_s
    while not (value := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return value


class Site:
    """A server on a thread of this process, for sync and async tests alike.

    It runs no solver unless given `solver_workers=1`; `stock` supplies Canfield deals instead.
    """

    def __init__(self, redis_url, **settings):
        defaults = {"port": 0, "solver_workers": 0, "stock_deals": 4}
        self.settings = Settings(redis_url=redis_url, **defaults | settings)
        self.redis = Redis.from_url(redis_url, decode_responses=True)
        self.port = self.settings.port
        self._clock = Clock()
        self._thread = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start, or start again on the same port with the same time."""
        started = Future()
        self._thread = threading.Thread(target=uvloop.run, args=(self._serve(started),))
        self._thread.start()
        started.result(PATIENCE_S)
        return self

    def stop(self):
        if self._thread and self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()

    def call(self, function):
        """Run `function(gateway)` on the server's thread."""

        async def run():
            return function(self.gateway)

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE_S)

    def now(self):
        return self.call(lambda gateway: gateway.clock.now())

    def advance(self, ms):
        self.call(lambda gateway: gateway.clock.advance(ms))

    def advance_to(self, moment):
        """Set the server's clock to an aware datetime, or to milliseconds since 1970."""
        time_at = moment if isinstance(moment, int) else int(moment.timestamp() * 1000)
        self.advance(time_at - self.now())

    def stock(self, *seeds, game="canfield"):
        for seed in seeds:
            rounds = self.gateway.house.context.store.rounds
            asyncio.run_coroutine_threadsafe(rounds.stock(game, seed), self._loop).result(
                PATIENCE_S
            )

    async def _serve(self, started):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            with network.listen(self.settings.host, self.port) as listener:
                self.port = listener.getsockname()[1]
                async with serving(self.settings, listener, self._clock) as self.gateway:
                    started.set_result(None)
                    await self._stop.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)


class ServeProcess:
    """`samedeal serve` as people run it. Keyword arguments become SAMEDEAL_* variables."""

    def __init__(self, folder, *flags, **settings):
        self.log = folder / f"serve-{id(self)}.log"
        self.port = 0
        self._command = [SAMEDEAL, "serve", *map(str, flags)]
        settings = {"data_dir": folder / "data", "solver_workers": 0} | settings
        self._env = os.environ | {f"SAMEDEAL_{k.upper()}": str(v) for k, v in settings.items()}
        self._descendants = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start, or start again on the same port and data."""
        with self.log.open("w") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self._env, stdout=log, stderr=log)
        eventually(lambda: "Ctrl-C" in self.output() or self.process.poll() is not None)
        assert self.process.poll() is None, self.output()
        self.port = int(re.search(r"is at http://.*:(\d+)", self.output())[1])
        return self

    def output(self):
        return self.log.read_text()

    def children(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.process.pid).children(recursive=True)
        return []

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self._descendants += self.children()
            self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.stop(signal.SIGKILL)

    def clean_up(self):
        """Stop it, and anything that it left behind when it was killed."""
        self.stop()
        for process in self._descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
