"""``samedeal bots``"""

import sys
from contextlib import suppress
from enum import StrEnum
from typing import Annotated
from urllib.parse import urlsplit

import typer

from samedeal_protocol.errors import Rejected


class Level(StrEnum):
    easy = "easy"
    medium = "medium"
    hard = "hard"
    mixed = "mixed"


def bots(
    room: Annotated[str, typer.Argument(metavar="ROOM", help="The room's link, or its code.")],
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=49, help="How many bots.")] = 3,
    level: Annotated[Level, typer.Option(help="How well they play.")] = Level.mixed,
    url: Annotated[
        str, typer.Option(help="The server, when ROOM is a code.")
    ] = "http://127.0.0.1:8000",
) -> None:
    """Fill a room with bots, which play round after round until stopped."""
    import asyncio
    import signal
    from itertools import cycle, islice

    from samedeal_client.bots import LEVELS, fill_room

    url, code = locate(room, url)
    levels = cycle(known for known in LEVELS if level in (known, Level.mixed))
    # Stop on SIGTERM as on Ctrl-C, so that the bots give up their seats.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(fill_room(url, code, list(islice(levels, count)), _say))
    except (ConnectionError, ValueError) as error:
        sys.exit(f"samedeal: {error}")


def locate(room: str, default_url: str) -> tuple[str, str]:
    """The server and the code, from an invitation's link or a bare code."""
    if "/" not in room:
        return default_url, room
    server, _, path = room.strip().partition("/r/")
    if not (code := urlsplit(path).path.partition("/")[0]):
        raise Rejected("unknown_room", f"{room!r} is not a room's link: those end in /r/CODE.")
    return server if "://" in server else f"http://{server}", code


def _say(line: str) -> None:
    print(line, flush=True)
