"""What the benchmarks' commands share: choosing parts, naming the machine, printing figures."""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

_DESCRIBE_PYTHON = """
import platform, sysconfig
tuned = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
print(platform.python_implementation(), platform.python_version(), end=" ")
print(f"({platform.python_compiler()}, {'with' if tuned else 'without'} PGO)")
"""


def parser(description: str | None) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(description=description, formatter_class=layout)


def parse_parts(description: str | None, parts: Collection[str]) -> argparse.Namespace:
    """Read the `names` of the parts to run and their `scale`, and say what they run on."""
    command = parser(description)
    command.add_argument("names", nargs="*", default=parts, help=f"any of: {', '.join(parts)}")
    command.add_argument("--scale", type=float, default=1, help="multiplies every size")
    options = command.parse_args()
    if unknown := set(options.names) - set(parts):
        command.error(f"there is no {unknown.pop()}: choose from {', '.join(parts)}")
    print(machine(), python_build(sys.executable), sep="\n", end="\n\n", flush=True)
    return options


def machine() -> str:
    model = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0]
    return f"{model.partition(':')[2].strip() or platform.machine()}, {os.cpu_count()} cores"


def python_build(python: str) -> str:
    return subprocess.check_output([python, "-c", _DESCRIBE_PYTHON], text=True).strip()


def show(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for index, column in enumerate(columns):
        table.add_column(column, justify="right" if index else "left")
    for row in rows:
        table.add_row(*map(_cell, row))
    Console(width=130, markup=False).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
