"""Server processes: this one alone, or several that share its port and that it keeps running."""

import asyncio
import gc
import logging
import multiprocessing
import os
import resource
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

import uvloop

from samedeal_protocol.errors import Rejected

from . import logs
from .clock import Clock
from .settings import Settings
from .store import open_store
from .store.durability import warn_if_forgetful

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_RESTART_S = 0.2


def run(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until told to stop."""
    with suppress(ValueError, OSError):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2**20) if most > 0 else 2**16, most))
    if settings.workers == 1:
        uvloop.run(_serve(settings, listener, on_ready))
    else:
        uvloop.run(_supervise(settings, listener, on_ready))


def _stop_event() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:
            loop.add_signal_handler(number, stop.set)
    if parent := multiprocessing.parent_process():
        # A worker stops with its supervisor, even one that was killed.
        def orphaned() -> None:
            loop.remove_reader(parent.sentinel)
            stop.set()

        loop.add_reader(parent.sentinel, orphaned)
    return stop


async def _serve(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    from .app import serving

    stop = _stop_event()
    async with serving(settings, listener, Clock()) as gateway:
        await warn_if_forgetful(gateway.house.context.store.link.redis)
        # Moves leave no cycles behind, so collect seldom, and never among what start-up made.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        on_ready()
        await stop.wait()


def _work(settings: Settings, listener: socket.socket) -> None:
    logs.configure(settings.log_format)
    try:
        uvloop.run(_serve(settings, listener, lambda: None))
    except Rejected as error:
        log.error("worker cannot start", extra={"cause": error.message})
        time.sleep(1)
        sys.exit(1)


async def _supervise(
    settings: Settings, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    assert settings.redis_url
    stop = _stop_event()
    async with open_store(settings.redis_url, settings.retention):
        pass

    def spawn() -> BaseProcess:
        worker = multiprocessing.get_context("spawn").Process(
            target=_work, args=(settings, listener)
        )
        worker.start()
        return worker

    with tempfile.TemporaryDirectory(prefix="samedeal-metrics-") as metrics_dir:
        # prometheus-client reads this when it is imported, which workers do after they start.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_dir
        from prometheus_client.multiprocess import mark_process_dead

        workers = [spawn() for _ in range(settings.workers)]
        on_ready()
        try:
            while not stop.is_set():
                for index, worker in enumerate(workers):
                    if not worker.is_alive():
                        log.error(
                            "worker stopped; starting another", extra={"status": worker.exitcode}
                        )
                        mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                        workers[index] = spawn()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), _RESTART_S)
        finally:
            listener.close()
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join()
