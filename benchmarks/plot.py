"""Draw the results of `benchmarks.server` as an SVG file.

python -m benchmarks.plot docs/performance.svg [--results FILE]
"""

import json
from collections.abc import Iterator
from html import escape
from math import log10
from pathlib import Path
from typing import Any

from .load import report
from .server import FLIP_BUDGET_MS, RESULTS

COLOURS = {"samedeal": "#0f766e", "colyseus": "#b45309"}
BARS = (
    ("Server CPU a move, rooms of 2", "pairs", "cpu_us", "µs"),
    ("Server CPU a move, rooms of 8", "eights", "cpu_us", "µs"),
    ("Memory a player, rooms of 2", "pairs", "memory_kib", "KiB"),
)
LEFT, RIGHT, TOP, BOTTOM = 470, 830, 62, 272
"""The edges of the latency chart, which runs from 1 ms to 1 s."""
DECADES = 3


def text(x: float, y: float, words: str, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def bars(results: dict[str, Any]) -> Iterator[str]:
    yield text(20, 30, f"With {results['players']:,} players", more='font-weight="bold"')
    for index, (title, row, figure, unit) in enumerate(BARS):
        top = 62 + index * 86
        yield text(20, top, title)
        values = {name: each[figure] for name, each in results["rows"].get(row, {}).items()}
        for line, (name, value) in enumerate(values.items()):
            y, width = top + 9 + line * 23, 220 * value / max(values.values())
            yield text(20, y + 14, name.title())
            yield f'<rect x="95" y="{y}" width="{width:.0f}" height="19" fill="{COLOURS[name]}"/>'
            yield text(101 + width, y + 14, f"{value:.1f} {unit}")


def latency(results: dict[str, Any]) -> Iterator[str]:
    curves = {
        name: {int(players): each["flip_p99_ms"] for players, each in tried.items()}
        for name, tried in results["searches"].items()
    }
    most = max((max(curve) for curve in curves.values()), default=results["players"])

    def x(players: int) -> float:
        return LEFT + (RIGHT - LEFT) * players / most

    def y(ms: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * min(max(log10(ms) / DECADES, 0), 1)

    yield text(LEFT - 60, 30, "From a flip to its card, p99", more='font-weight="bold"')
    for ms in 1, 10, FLIP_BUDGET_MS, 100, 1000:
        stroke = 'stroke="#555" stroke-dasharray="4"' if ms == FLIP_BUDGET_MS else 'stroke="#ddd"'
        yield f'<path d="M{LEFT} {y(ms):.0f}H{RIGHT}" {stroke}/>'
        yield text(LEFT - 8, y(ms) + 4, f"{ms} ms" if ms < 1000 else "≥ 1 s", "end")
    for players in range(0, most + 1, 5_000 if most > 5_000 else 1_000):
        yield text(x(players), BOTTOM + 18, f"{players:,}", "middle")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 38, "Players on one core, in rooms of 2", "middle")
    for index, (name, curve) in enumerate(curves.items()):
        colour, points = COLOURS[name], [(x(players), y(ms)) for players, ms in curve.items()]
        path = " ".join(f"{across:.0f},{down:.0f}" for across, down in points)
        yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
        for across, down in points:
            yield f'<circle cx="{across:.0f}" cy="{down:.0f}" r="4" fill="{colour}"/>'
        yield text(RIGHT - 160 + index * 90, 30, f"● {name.title()}", more=f'fill="{colour}"')


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("svg", type=Path)
    parser.add_argument("--results", type=Path, default=RESULTS)
    options = parser.parse_args()
    results = json.loads(options.results.read_text())
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 870 330" fill="#222"'
        ' font-family="system-ui, sans-serif" font-size="13">',
        f"<title>{escape('; '.join(results['setup']))}</title>",
        '<rect width="100%" height="100%" rx="8" fill="#fff"/>',
        *bars(results),
        *latency(results),
        "</svg>\n",
    ]
    options.svg.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
