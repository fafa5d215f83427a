"""What a viewer is shown of runs, rooms and boards, over the socket and over HTTP alike.

A field that ends in ``_ms`` is a duration, and one that ends in ``_at`` is the server's clock
in milliseconds since 1970.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from .cards import Card
from .games import Move

BotLevel: TypeAlias = Literal["easy", "medium", "hard"]
Period: TypeAlias = Literal["daily", "weekly", "alltime"]
RoomMode: TypeAlias = Literal["race", "solo", "practice", "ghost"]
Mode: TypeAlias = RoomMode | Literal["daily"]
Racer: TypeAlias = Literal["human", "bot", "ghost"]
Ending: TypeAlias = Literal["won", "time", "resigned"]
Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]


class Result(TypedDict):
    """How one run ended."""

    run: str | None
    """Null in a room's standings until the round closes."""
    game: str
    mode: Mode
    started_at: int
    limit_ms: int
    ending: Ending
    cards: int
    score: int | None
    reached_ms: int
    """When the run last changed its `cards`. Among equal ranks the earlier is listed first."""
    unranked: str | None
    """Why a daily or solo run is on no public board, in words for its player."""


class RunView(TypedDict):
    """A player's own run, as stored. Folding `moves` over `decks` gives `piles`."""

    run: str
    game: str
    mode: Mode
    date: str | None
    """The day of a daily run."""
    seed_hash: str
    starts_at: int
    deadline_at: int
    decks: list[list[Card]]
    """One for each deal reached, with ``??`` for each card that has not been turned."""
    moves: list[Move]
    piles: dict[str, Sequence[int]]
    """Each pile's slots in the last deck, from the most buried to the top."""
    cards: int
    best: Result | None
    """The player's best solo or daily run at this game, before this one."""
    result: Result | None


class Progress(TypedDict):
    """All that rivals and watchers learn of a run in progress. It is also an event."""

    type: Literal["progress"]
    seat: int
    """An index into the round's `seats`."""
    seq: int
    deal: int
    cards: int
    reached_ms: int
    outline: Sequence[int]
    """The size of each pile, in the game's order of piles."""


class SeatView(TypedDict):
    player: str
    name: str
    racer: Racer
    progress: Progress | None
    """Null until the first move."""
    result: Result | None
    rank: int | None
    """Among the runs that have ended; final once the round is closed."""


class RoundView(TypedDict):
    number: int
    game: str
    starts_at: int
    deadline_at: int
    seed_hash: str
    seed: str | None
    """Null until the round closes."""
    seats: list[SeatView]


class MemberView(TypedDict):
    """A member, and their row in the room's own table."""

    player: str
    name: str
    racer: Racer
    level: BotLevel | None
    present: bool
    ready: bool
    """Whether they have asked for a rematch."""
    played: int
    wins: int
    best: Result | None
    """Their best run here at the room's current game and length."""


class RoomView(TypedDict):
    code: str
    mode: RoomMode
    phase: Literal["lobby", "dealing", "racing", "results"]
    """`dealing` waits for a proved deal. `racing` begins with the countdown to `starts_at`."""
    game: str
    seconds: int
    typed_seed: bool
    """Whether the next round is on a known deal, and not a fresh one."""
    host: str | None
    members: list[MemberView]
    """In order of arrival."""
    round: RoundView | None


class Entry(TypedDict):
    """One player's row on a leaderboard, all from a single run."""

    rank: int
    player: str
    name: str
    cards: int
    score: int | None
    run: str


class LiveEntry(TypedDict):
    player: str
    name: str
    cards: int


class BoardView(TypedDict):
    period: Period
    game: str
    date: str | None
    """The day, or the Monday of the week."""
    total: int
    offset: int
    entries: list[Entry]
    playing: int
    """How many runs of a daily are in progress."""
    live: list[LiveEntry]
    """The ten of those with the most cards."""
