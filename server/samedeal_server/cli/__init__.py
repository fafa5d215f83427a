"""The ``samedeal`` command. Commands import what is heavy when they run, so each starts fast."""

import sys

import typer

from samedeal_protocol.errors import Rejected

from .bots import bots
from .deals import deal, solve
from .verify import verify

app = typer.Typer(
    help="Race at solitaire: everyone gets the same deal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(deal)
app.command()(solve)
app.command()(verify)
app.command()(bots)


def main() -> None:
    try:
        app()
    except Rejected as error:
        sys.exit(f"samedeal: {error}")
