"""``samedeal verify``"""

from typing import Annotated

import typer


def verify(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="A run's JSON, or - for standard input."),
    ],
    shown_hash: Annotated[
        str | None,
        typer.Option("--hash", metavar="H", help="The seed's hash, as shown before the start."),
    ] = None,
) -> None:
    """Check a downloaded run against its seed and the rules, with no server."""
    from samedeal_protocol.games import game_named
    from samedeal_protocol.records import MAX_RECORD_BYTES, check_record, parse_record

    record = parse_record(file.read(MAX_RECORD_BYTES + 1))
    check_record(record, shown_hash)
    score = "no score" if record["score"] is None else f"score {record['score']}"
    title = game_named(record["game"]).title
    print(f"Verified: {title}, {len(record['moves'])} moves, {record['cards']} cards, {score}.")
    if shown_hash is None:
        print(f"The seed's hash is {record['seed_hash']}: compare it with the one you were shown.")
    else:
        print("The seed matches the hash that was shown.")
