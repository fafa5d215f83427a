"""The ``samedeal`` command. Commands import what is heavy when they run, so each starts fast."""

import sys

import typer

from samedeal_protocol.errors import Rejected

app = typer.Typer(
    help="Race at solitaire: everyone gets the same deal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except Rejected as error:
        sys.exit(f"samedeal: {error}")
