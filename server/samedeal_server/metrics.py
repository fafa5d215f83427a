"""Prometheus metrics. With several workers, each writes to a shared folder and any reads all."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

MOVES = Counter("samedeal_moves", "Moves stored.")
SEALS = Counter("samedeal_seals", "Runs that this server sealed, or found sealed.", ["mode"])
REJECTIONS = Counter("samedeal_rejections", "Moves and requests turned down.", ["code"])
DROPS = Counter("samedeal_drops", "Connections closed for passing a limit.", ["reason"])
JOURNAL_SECONDS = Histogram(
    "samedeal_journal_seconds",
    "Time to store one batch of moves.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2.5),
)
CONNECTIONS = Gauge("samedeal_connections", "Open websockets.", multiprocess_mode="livesum")
RUNS = Gauge("samedeal_held_runs", "Runs with a connected player.", multiprocess_mode="livesum")
ROOMS = Gauge("samedeal_followed_rooms", "Rooms, once a process.", multiprocess_mode="livesum")
TASKS = Gauge("samedeal_tasks", "Asyncio tasks.", multiprocess_mode="livesum")
STORE_UP = Gauge("samedeal_store_up", "1 while Redis answers.", multiprocess_mode="livemin")
STOCK = Gauge("samedeal_stock", "Proved deals.", ["game"], multiprocess_mode="livemostrecent")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
