"""Printing figures."""

import os
import platform
import subprocess
from collections.abc import Iterable, Sequence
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
