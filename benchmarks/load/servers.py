"""Servers as real processes. Each has one core; Redis and this process share another."""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

import psutil
from platformdirs import user_cache_path
from prometheus_client.parser import text_string_to_metric_families

from samedeal_server.settings import Settings
from samedeal_server.store.embedded import running_url

from .guest import PATIENCE_S
from .wire import HOST

CACHE = user_cache_path("samedeal-benchmarks", ensure_exists=True)
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
_FULL_STOCK = Settings.model_fields["stock_deals"].default


def samedeal_command(python: str = sys.executable) -> list[str]:
    return [python, "-c", "from samedeal_server.cli import main; main()"]


class Usage(NamedTuple):
    """Seconds of the clock, and of CPU."""

    wall: float
    server: float
    redis: float = 0
    generator: float = 0
    cores: float = 0
    """All work on the two cores, whoever did it."""
    rewrite: float = 0
    """The part of `redis` that its children took, to rewrite its file."""

    def since(self, earlier: "Usage") -> "Usage":
        return Usage(*(now - then for now, then in zip(self, earlier, strict=True)))


@dataclass
class Server:
    process: psutil.Process
    port: int
    redis: psutil.Process | None = None
    data: Path = Path()

    @property
    def redis_url(self) -> str:
        return running_url(self.data)

    def usage(self) -> Usage:
        cores = [psutil.cpu_times(percpu=True)[core] for core in {SERVER_CORE, LOAD_CORE}]
        return Usage(
            time.monotonic(),
            _cpu_s(self.process),
            _cpu_s(self.redis) if self.redis else 0,
            time.process_time(),
            sum(core.user + core.nice + core.system + core.softirq + core.steal for core in cores),
            _children_cpu_s(self.redis) if self.redis else 0,
        )

    def rss(self) -> int:
        return self.process.memory_info().rss

    def metrics(self) -> dict[str, float]:
        """Samedeal's own, each summed over its labels."""
        totals: dict[str, float] = {}
        with build_opener(ProxyHandler({})).open(f"http://{HOST}:{self.port}/metrics") as page:
            for family in text_string_to_metric_families(page.read().decode()):
                for sample in family.samples:
                    totals[sample.name] = totals.get(sample.name, 0) + sample.value
        return totals

    def wait_for_stock(self) -> None:
        """Until then the solver is at work on the server's core."""
        give_up = time.monotonic() + PATIENCE_S
        while self.metrics().get("samedeal_stock", 0) < _FULL_STOCK:
            if time.monotonic() > give_up:
                raise TimeoutError("The solver did not fill its stock.")
            time.sleep(0.1)


@contextmanager
def launch(command: Sequence[str], env: Mapping[str, str]) -> Iterator[Server]:
    """Run a server whose first line ends in its port."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    pinned = ["taskset", "--cpu-list", str(SERVER_CORE), *command]
    with subprocess.Popen(pinned, env={**os.environ, **env}, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            if not (port := re.search(rb":(\d+)$", process.stdout.readline())):
                raise RuntimeError(f"{command[0]} did not start.")
            os.sched_setaffinity(0, {LOAD_CORE})
            yield Server(psutil.Process(process.pid), int(port[1]))
        finally:
            process.terminate()


@contextmanager
def serve(data: Path, python: str = sys.executable) -> Iterator[Server]:
    """``samedeal serve`` as shipped, with its embedded Redis."""
    command = [*samedeal_command(python), "serve", "--port", "0", "--data-dir", str(data)]
    with launch(command, {}) as server:
        server.data = data
        (server.redis,) = (
            child for child in server.process.children() if child.name().endswith("-server")
        )
        for thread in server.redis.threads():
            os.sched_setaffinity(thread.id, {LOAD_CORE})
        yield server


@contextmanager
def samedeal(python: str = sys.executable) -> Iterator[Server]:
    """A new server with no data, once it is idle."""
    # Not under /tmp, which may be in memory, where a sync would be free.
    with tempfile.TemporaryDirectory(dir=CACHE) as data, serve(Path(data), python) as server:
        server.wait_for_stock()
        yield server


def second_process(first: Server) -> AbstractContextManager[Server]:
    """Another server on the same Redis, and on the same core."""
    return launch([*samedeal_command(), "serve", "--port", "0", "--redis-url", first.redis_url], {})


def _cpu_s(process: psutil.Process) -> float:
    # Linux's id for another process's CPU clock, which is finer than the 10 ms of /proc.
    return time.clock_gettime(~process.pid << 3 | 2) + _children_cpu_s(process)


def _children_cpu_s(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.children_user + times.children_system
