"""``samedeal deal`` and ``samedeal solve``"""

import secrets
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from samedeal_protocol.cards import deal_line
from samedeal_protocol.dealfile import read_deals
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, game_named
from samedeal_protocol.shuffle import shuffle


def deal(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(GAMES)}.")],
    seed: Annotated[
        str | None,
        typer.Option(metavar="S", help="Any text. By default a random seed is drawn and shown."),
    ] = None,
    number: Annotated[
        int, typer.Option(metavar="N", min=1, help="Which of the seed's deals to print.")
    ] = 1,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many deals to print, from that one on.")
    ] = 1,
) -> None:
    """Print a deal line: the game's name and its 52 cards."""
    name = game_named(game).name
    if seed is None:
        seed = secrets.token_hex(16)
        print(f"Seed: {seed}", file=sys.stderr)
    try:
        for each in range(number, number + count):
            print(deal_line(name, shuffle(seed, each)))
    except UnicodeEncodeError:
        raise Rejected("malformed", "The seed is not UTF-8 text.") from None


def solve(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="Deal lines, or - for standard input."),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each deal.")
    ] = False,
    budget_ms: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="CPU time for each deal, before it is 'unknown'."),
    ] = 1000,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=256, help="Processes that search at once.")
    ] = 1,
) -> None:
    """Say whether each deal in a file can be won, and how."""
    import asyncio

    from .solving import print_solutions

    # Reading all of it first finds a typing mistake before any time is spent.
    deals = list(read_deals(TextIOWrapper(file, encoding="utf-8", errors="replace")))
    if not deals:
        raise Rejected("malformed", "There is no deal in that file. `samedeal deal` prints some.")
    asyncio.run(print_solutions(deals, as_json, budget_ms, min(workers, len(deals))))
