"""The ``samedeal`` command. Commands import what is heavy when they run, so each starts fast."""

import sys

import typer

from samedeal_protocol.errors import Rejected

from .admin import admin
from .bots import bots
from .deals import deal, solve
from .serve import serve
from .verify import verify

app = typer.Typer(
    help="Race at solitaire: everyone gets the same deal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(deal)
app.command()(solve)
app.command()(verify)
app.command()(bots)
app.add_typer(admin, name="admin")


def main() -> None:
    try:
        app()
    except Rejected as error:
        sys.exit(f"samedeal: {error}")
