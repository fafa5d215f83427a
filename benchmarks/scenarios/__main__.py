"""Time each scenario at a tenth of its size and in full, each time on a new server.

    python -m benchmarks.scenarios [NAME ...] [--scale 0.2]

Growth is the CPU of the server and Redis for each unit of size, in full against a tenth: above 1,
cost grows faster than the work. The last line printed is each scenario's growth as JSON.
"""

import json
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

import uvloop

from samedeal_server.play.run import MAX_MOVES

from ..load import report
from ..load.servers import Server, samedeal
from . import crowds, long_runs, routes, start_up
from .stopwatch import Stopwatch

Scenario: TypeAlias = Callable[[Server, int, Stopwatch], Coroutine[Any, Any, None]]

FULL_SIZES: dict[Scenario, int] = {
    crowds.canfield_moves: 5_000,
    long_runs.deep_undo: MAX_MOVES // 2,
    crowds.create_rooms: 5_000,
    crowds.start_round: 50,
    crowds.midnight: 5_000,
    crowds.reconnect: 5_000,
    crowds.board_watchers: 1_000,
    routes.http_routes: 500,
    long_runs.resume_golf: MAX_MOVES,
    long_runs.resume_canfield: MAX_MOVES,
    start_up.cli: 10,
    start_up.warm_serve: 5_000,
}
SCENARIOS = {scenario.__name__.replace("_", "-"): scenario for scenario in FULL_SIZES}


def measure(scenario: Scenario, size: int) -> Stopwatch:
    with samedeal() as server:
        watch = Stopwatch(server)
        uvloop.run(scenario(server, size, watch))
    return watch


def main() -> None:
    options = report.parse_parts(__doc__, SCENARIOS)
    rows: list[tuple[object, ...]] = []
    growths = {}
    for name in options.names:
        scenario = SCENARIOS[name]
        full = max(int(FULL_SIZES[scenario] * options.scale), 1)
        tenth = max(full // 10, 1)
        small, large = measure(scenario, tenth).total, (watch := measure(scenario, full)).total
        print(f"{name}: {scenario.__doc__}", *watch.notes, sep="\n  ", flush=True)
        growth = (large.server + large.redis) / (small.server + small.redis) * tenth / full
        growths[name] = round(growth, 2)
        rows.append((name, tenth, *(seconds * 1000 for seconds in small[:3]), ""))
        rows.append(("", full, *(seconds * 1000 for seconds in large[:3]), growth))
    report.show("", ["", "Size", "Time, ms", "Server CPU, ms", "Redis CPU, ms", "Growth"], rows)
    print(json.dumps(growths))


if __name__ == "__main__":
    main()
