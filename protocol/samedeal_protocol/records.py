"""Check a downloaded run with nothing but the rules and the shuffle."""

from codecs import BOM_UTF8
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from .cards import deal_line
from .codec import describe
from .documents import Problem, RunRecord
from .errors import Rejected
from .games import Board, Game, game_named
from .shuffle import SHUFFLE, seed_hash, seeded_shoe, shuffle

MAX_RECORD_BYTES = 2**20
"""Several times the longest run that a server stores."""
GRACE_MS = 250
"""How long past the deadline a move that was in flight still counts."""

_adapter = TypeAdapter(RunRecord)


def parse_record(data: bytes) -> RunRecord:
    if len(data) > MAX_RECORD_BYTES:
        raise Rejected("too_large", f"A run's JSON has at most {MAX_RECORD_BYTES:,} bytes.")
    data = data.removeprefix(BOM_UTF8)
    try:
        return _adapter.validate_json(data, strict=True)
    except ValidationError as error:
        with suppress(ValidationError):
            said = TypeAdapter(Problem).validate_json(data)["message"]
            raise _untrue(f"This is the server's refusal, not a run: {said[:200]!r}") from None
        raise _untrue(f"This is not a run's JSON. {describe(error)}") from None


def check_record(record: RunRecord, shown_hash: str | None = None) -> None:
    """Raise `Rejected` with the first thing in `record` that is untrue.

    `shown_hash` is the hash that was shown before the start, if the reader kept it.
    """
    game = game_named(record["game"])
    _check_seed(record, shown_hash)
    _check_times(record)
    board, reached_ms = _replay(game, record)
    _check_deals(game, record, board.deal)
    if record["cards"] != board.cards:
        raise _untrue(f"The moves give {board.cards} cards, but the run claims {record['cards']}.")
    if record["score"] != (score := game.score(board.cards, reached_ms)):
        raise _untrue(f"The moves give a score of {score}, but the run claims {record['score']}.")


def _check_seed(record: RunRecord, shown_hash: str | None) -> None:
    if record["shuffle"] != SHUFFLE:
        raise _untrue(f"The run uses shuffle {record['shuffle']}; this version has only {SHUFFLE}.")
    true_hash = seed_hash(record["seed"])
    if record["seed_hash"] != true_hash:
        raise _untrue(f"The seed does not match seed_hash: its hash is {true_hash}.")
    if shown_hash is not None and shown_hash.strip().lower() != true_hash:
        raise _untrue(f"The seed does not match the hash that was shown: its hash is {true_hash}.")


def _check_times(record: RunRecord) -> None:
    moves, times_ms, limit_ms = record["moves"], record["times_ms"], record["limit_ms"]
    if limit_ms <= 0:
        raise _untrue(f"The time limit must be positive, not {limit_ms} ms.")
    if len(times_ms) != len(moves):
        raise _untrue(f"There are {len(moves)} moves but {len(times_ms)} times.")
    previous_ms = 0
    for number, time_ms in enumerate(times_ms, 1):
        if time_ms < previous_ms:
            raise _untrue(f"Move {number} goes back in time, from {previous_ms} to {time_ms} ms.")
        if time_ms > limit_ms + GRACE_MS:
            raise _untrue(f"Move {number}, at {time_ms} ms, is past the limit of {limit_ms} ms.")
        previous_ms = time_ms


def _replay(game: Game, record: RunRecord) -> tuple[Board, int]:
    """The last position, and the time of the last move that changed its cards."""
    board = game.start(seeded_shoe(record["seed"]))
    reached_ms = 0
    timed = zip(record["moves"], record["times_ms"], strict=True)
    for number, (move, time_ms) in enumerate(timed, 1):
        if board.won:
            raise _untrue(f"Move {number} comes after the win.")
        try:
            before, board = board, board.play(move)
        except Rejected as error:
            raise _untrue(f"Move {number} is illegal. {error.message[:200]}") from None
        if board.cards != before.cards:
            reached_ms = time_ms
    return board, reached_ms


def _check_deals(game: Game, record: RunRecord, reached: int) -> None:
    if len(record["deals"]) != reached:
        raise _untrue(f"The moves reach deal {reached}, but the run lists {len(record['deals'])}.")
    for number, line in enumerate(record["deals"], 1):
        if line != deal_line(game.name, shuffle(record["seed"], number)):
            raise _untrue(f"Deal {number} is not the one that the seed gives.")


def _untrue(message: str) -> Rejected:
    return Rejected("malformed", message)
