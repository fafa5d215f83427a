"""What is stored, as JSON. A change that older records would not survive needs a new `FORMAT`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from samedeal_protocol.games import Move
from samedeal_protocol.shuffle import SHUFFLE
from samedeal_protocol.views import BotLevel, Mode, Racer, Result, RoomMode

FORMAT = 1
"""A format has one shuffle: stocked, daily and room seeds do not record theirs."""
RESTORING = 0
"""Stands in for the format while a backup is being restored."""


class Player(NamedTuple):
    id: str
    name: str
    racer: Racer


@dataclass(slots=True, frozen=True, kw_only=True)
class RunSpec:
    """All that is fixed when a run is opened."""

    id: str
    round: str
    mode: Mode
    game: str
    seed: str
    shuffle: int = SHUFFLE
    starts_at: int
    limit_ms: int
    player: str
    racer: Racer
    recorded: bool = False
    """Whether its moves were all stored at the start, to be released by the clock."""
    name: str | None = None
    """A room bot's. Players' names are looked up, so that renaming and erasing reach every run."""
    room: str | None = None
    date: str | None = None
    challenge: str | None = None


@dataclass(slots=True, frozen=True)
class Outcome:
    """What sealing a run records."""

    result: Result
    sealed_at: int
    seq: int
    deal: int
    outline: tuple[int, ...]


class TimedMove(NamedTuple):
    time_ms: int
    move: Move


@dataclass(slots=True, kw_only=True)
class Member:
    player: str
    racer: Racer
    name: str | None = None
    """A room bot's. As in a run, a player's is looked up."""
    level: BotLevel | None = None
    """Set for a room bot, which has no connection."""
    tab: str = ""
    claim: int = 0
    """Rises each time a connection takes the seat. It is the epoch of the seat's runs."""
    present: bool = True
    ready: bool = False
    played: int = 0
    wins: int = 0
    best: Result | None = None


@dataclass(slots=True)
class Seat:
    player: str
    name: str | None
    racer: Racer
    run: str
    recorded: bool


@dataclass(slots=True, kw_only=True)
class Round:
    number: int
    game: str
    seed: str
    starts_at: int
    deadline_at: int
    seats: list[Seat]
    tallied: bool = False


@dataclass(slots=True, kw_only=True)
class Room:
    code: str = ""
    mode: RoomMode
    game: str
    seconds: int
    seed: str | None = None
    """A known deal: for a race's next round, or for every round of a private room."""
    owner: str | None = None
    """The only player who may sit in a private room."""
    host: str | None = None
    members: list[Member] = field(default_factory=list)
    claims: int = 0
    round: Round | None = None
    next_round: str | None = None
    """The id of a round that has been asked for, until it is dealt."""
    source_run: str | None = None
    """The run that a ghost repeats, or whose first `source_moves` a practice run starts from."""
    source_moves: int = 0
    challenge: str | None = None


SPEC = TypeAdapter(RunSpec)
OUTCOME = TypeAdapter(Outcome)
ROOM = TypeAdapter(Room)
