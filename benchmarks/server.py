"""Samedeal against Colyseus, one after the other, on the same Golf races.

    python -m benchmarks.server --rows pairs --servers samedeal --players 2000 --runs 1

Each run has a new server. The last line printed is the ratios as JSON: above 1 is better than
Colyseus for `pairs_ratio` and `eights_ratio`, and below 1 for `memory_ratio`.
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

import uvloop

from .load import colyseus, race, report
from .load.guest import hang_up
from .load.race import percentile_ms
from .load.servers import CACHE, Server, samedeal

RESULTS = CACHE / "server.json"
SERVERS = ("samedeal", "colyseus")
ROOM_SIZES = {"pairs": 2, "eights": 8}
FLIP_BUDGET_MS = 50
SEARCH_STEP = 1_000
WARM_UP_S = 2
FULL = 0.9


class Figures(NamedTuple):
    cpu_us: float
    redis_us: float
    generator_us: float
    memory_kib: float
    flip_p50_ms: float
    flip_p99_ms: float
    stale_p50_ms: float
    stale_p99_ms: float
    late_p99_ms: float
    journal_ms: float
    rewrite_ms: float
    answered_share: float
    flip_share: float
    bytes_a_move: float
    server_busy: float
    load_busy: float
    others_busy: float
    faults: float

    @property
    def holds(self) -> bool:
        return self.flip_p99_ms <= FLIP_BUDGET_MS and not self.faults

    @property
    def limit(self) -> str:
        """Whatever may have held the figures back, the server's own work included."""
        server_full, disturbed = self.server_busy > FULL, self.others_busy > 0.15
        # A batch's time includes the server's own delay in reading the reply.
        slow_store = self.journal_ms > FLIP_BUDGET_MS / 5 and not (server_full or disturbed)
        signs = {
            "answers fell behind, so CPU a move is too high": self.answered_share < race.KEPT_UP,
            "the server's core is full": server_full,
            "the core of the generator and Redis is full": self.load_busy > FULL,
            "the generator is late": self.late_p99_ms > FLIP_BUDGET_MS / 5,
            "Redis is slow to store": slow_store,
            "Redis rewrote its file on the generator's core": self.rewrite_ms > 0,
            "other programs are using the cores": disturbed,
        }
        return "; ".join(sign for sign, seen in signs.items() if seen)


LABELS = (
    "Server CPU a move, µs",
    "Redis CPU a move, µs",
    "Generator CPU a move, µs",
    "Memory a player, KiB",
    "Flip to card p50, ms",
    "Flip to card p99, ms",
    "Age of a rival's score p50, ms",
    "Age of a rival's score p99, ms",
    "Generator lateness p99, ms",
    "Mean time to store a batch, ms",
    "Redis CPU to rewrite its file, ms",
    "Moves answered for each one sent",
    "Share of moves that turn cards",
    "Bytes sent by the server a move",
    "Server's core, busy",
    "Generator and Redis's core, busy",
    "Cores taken by other programs",
    "Players with a wrong or lost answer",
)


async def drive(server: Server, players: int, size: int, options: argparse.Namespace) -> Figures:
    idle_rss, warm_up_s = server.rss(), WARM_UP_S + options.hold
    opener = race.open_room if server.redis else colyseus.open_room
    racers = await race.fill(server.port, players, size, warm_up_s + options.seconds, opener=opener)
    if options.hold:
        print(f"Under load now: py-spy record --pid {server.process.pid}", flush=True)
    before = server.metrics() if server.redis else {}
    played = await race.play(server, racers, warm_up_s, options.seconds)
    tally, usage, acked, sent, rss, faults = played
    after = server.metrics() if server.redis else {}
    hang_up(racer.guest for racer in racers)
    for fault, count in faults.most_common(3):
        print(f"  {count} players: {fault}")
    journal_s, batches = (
        after.get(name, 0) - before.get(name, 0)
        for name in ("samedeal_journal_seconds_sum", "samedeal_journal_seconds_count")
    )
    return Figures(
        cpu_us=usage.server * 1e6 / max(acked, 1),
        redis_us=usage.redis * 1e6 / max(acked, 1),
        generator_us=usage.generator * 1e6 / tally.moves,
        memory_kib=(rss - idle_rss) / len(racers) / 1024,
        flip_p50_ms=percentile_ms(tally.flips, 50),
        flip_p99_ms=percentile_ms(tally.flips, 99),
        stale_p50_ms=percentile_ms(tally.staleness, 50),
        stale_p99_ms=percentile_ms(tally.staleness, 99),
        late_p99_ms=percentile_ms(tally.lateness, 99),
        journal_ms=journal_s * 1000 / max(batches, 1),
        rewrite_ms=usage.rewrite * 1000,
        answered_share=acked / tally.moves,
        flip_share=len(tally.flips) / tally.moves,
        bytes_a_move=sent / max(acked, 1),
        server_busy=usage.server / usage.wall,
        load_busy=(usage.generator + usage.redis) / usage.wall,
        others_busy=max(usage.cores - usage.server - usage.redis - usage.generator, 0) / usage.wall,
        faults=faults.total(),
    )


def run(name: str, players: int, size: int, options: argparse.Namespace) -> Figures:
    with samedeal(options.python) if name == "samedeal" else colyseus.colyseus() as server:
        figures = uvloop.run(drive(server, players, size, options))
    print(
        f"{name}, {players:,} players in rooms of {size}: {figures.cpu_us:.1f} µs a move, "
        f"flips p99 {figures.flip_p99_ms:.1f} ms{figures.limit and f' ({figures.limit})'}",
        flush=True,
    )
    return figures


def medians(size: int, options: argparse.Namespace) -> dict[str, Figures]:
    """The servers take turns, so that a machine whose speed drifts favours neither."""
    runs: dict[str, list[Figures]] = {name: [] for name in options.servers}
    for _ in range(options.runs):
        for name, done in runs.items():
            done.append(run(name, options.players, size, options))
            if done[-1].faults:
                sys.exit(f"{name} did not answer every move correctly.")
    return {name: Figures(*map(median, zip(*done, strict=True))) for name, done in runs.items()}


def search(name: str, options: argparse.Namespace) -> dict[int, Figures]:
    """Bisect for the most players, in pairs, whose flips are answered within the budget."""
    tried = {}
    holding, failing = 0, options.most // SEARCH_STEP + 1
    while failing - holding > 1:
        steps = (holding + failing + 1) // 2
        figures = tried[steps * SEARCH_STEP] = run(name, steps * SEARCH_STEP, 2, options)
        holding, failing = (steps, failing) if figures.holds else (holding, steps)
    return dict(sorted(tried.items()))


def most_players(tried: dict[int, Figures]) -> tuple[int, str]:
    most = max((players for players, figures in tried.items() if figures.holds), default=0)
    if beyond := tried.get(most + SEARCH_STEP):
        return most, beyond.limit or "the server pauses"
    return most, "no more were tried"


def ratios(rows: dict[str, dict[str, Figures]]) -> dict[str, float | None]:
    """Null for each whose row or server was left out."""

    def ratio(row: str, figure: str, above: str, below: str) -> float | None:
        if len(sides := rows.get(row, {})) < len(SERVERS):
            return None
        return round(float(getattr(sides[above], figure) / getattr(sides[below], figure)), 3)

    ours = rows.get("pairs", {}).get("samedeal")
    return {
        "pairs_ratio": ratio("pairs", "cpu_us", "colyseus", "samedeal"),
        "eights_ratio": ratio("eights", "cpu_us", "colyseus", "samedeal"),
        "memory_ratio": ratio("pairs", "memory_kib", "samedeal", "colyseus"),
        "redis_us": round(ours.redis_us, 2) if ours else None,
    }


def parse_options() -> argparse.Namespace:
    parser = report.parser(__doc__)
    add, rows = parser.add_argument, [*ROOM_SIZES, "most"]
    add("--rows", nargs="+", choices=rows, default=rows)
    add("--servers", nargs="+", choices=SERVERS, default=SERVERS)
    add("--players", type=int, default=5_000, help="for the pairs and eights rows")
    add("--most", type=int, default=15_000, help="the most players that the search may try")
    add("--seconds", type=float, default=10, help="measured in each run")
    add("--runs", type=int, default=3, help="for each median")
    add("--python", default=sys.executable, help="runs the server, so it needs Samedeal installed")
    add("--hold", type=float, default=0, help="seconds of load before measuring, for a profiler")
    add("--out", type=Path, default=RESULTS, help="where the results are written")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    setup = [report.machine(), f"Samedeal on {report.python_build(options.python)}"]
    setup += [colyseus.install()] if "colyseus" in options.servers else []
    print(*setup, sep="\n", flush=True)

    rows = {row: medians(size, options) for row, size in ROOM_SIZES.items() if row in options.rows}
    searches = {name: search(name, options) for name in options.servers if "most" in options.rows}

    if columns := {f"{name}\n{row}": rows[row][name] for row in rows for name in rows[row]}:
        title = f"\n{options.players:,} players, medians of {options.runs} runs"
        report.show(title, ["", *columns], zip(LABELS, *columns.values(), strict=True))
    for name, tried in searches.items():
        most, limit = most_players(tried)
        print(f"{name}: {most:,} players within {FLIP_BUDGET_MS} ms at p99. Past that, {limit}.")

    results = {
        "setup": setup,
        "players": options.players,
        "rows": {row: {name: each._asdict() for name, each in rows[row].items()} for row in rows},
        "searches": {
            name: {players: each._asdict() for players, each in tried.items()}
            for name, tried in searches.items()
        },
    }
    options.out.write_text(json.dumps(results, indent=1))
    print(f"Results are in {options.out}")
    print(json.dumps(ratios(rows)))


if __name__ == "__main__":
    main()
