"""The JSON documents of the HTTP API. A ``you`` is null without ``Authorization: Bearer TOKEN``."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from .cards import Card
from .errors import ErrorCode
from .games import Move
from .views import BoardView, Entry, Racer, Result


class Problem(TypedDict):
    """The body of every error."""

    code: ErrorCode
    message: str


class Leaderboard(BoardView):
    """``GET /api/leaderboards/PERIOD/GAME?date=&offset=&limit=&around=me``"""

    you: Entry | None


class Bar(TypedDict):
    label: str
    count: int
    yours: bool


class Attempt(TypedDict):
    run: str
    result: Result | None
    """Null while the run is in progress."""
    rank: int | None
    percentile: int | None
    """The share of the day's other results that this one equals or beats."""


class Day(TypedDict):
    """``GET /api/daily/GAME?date=``"""

    game: str
    date: str
    closed: bool
    seed_hash: str | None
    """Null while the day still waits for a proved deal."""
    seed: str | None
    next_at: int
    """When the next daily opens."""
    total: int
    playing: int
    histogram: list[Bar]
    streak: int
    you: Attempt | None


class CalendarDay(TypedDict):
    date: str
    closed: bool
    total: int
    played: bool


class Calendar(TypedDict):
    """``GET /api/daily/GAME/calendar?month=YYYY-MM``: the days up to today that had a deal."""

    game: str
    month: str
    today: str
    days: list[CalendarDay]


class RunRecord(TypedDict):
    """``GET /api/runs/ID``, once the round is closed: enough to check the run with no server."""

    game: str
    seed: str
    seed_hash: str
    shuffle: int
    limit_ms: int
    deals: list[str]
    moves: list[Move]
    times_ms: list[int]
    cards: int
    score: int | None


class Frame(TypedDict):
    """The table after one move. The first frame is the deal, and has no move."""

    time_ms: int
    move: Move | None
    deal: int
    cards: int
    piles: dict[str, Sequence[int]]
    """The piles that differ from the frame before."""


class Rival(TypedDict):
    name: str
    racer: Racer
    run: str
    result: Result


class Replay(TypedDict):
    """``GET /api/runs/ID/replay``: a player's own at once, anyone's once the round is closed."""

    name: str
    racer: Racer
    result: Result
    closed: bool
    yours: bool
    decks: list[list[Card]]
    """With ``??`` for each card that the run did not turn."""
    frames: list[Frame]
    rivals: list[Rival]
    """The round's other runs, or the best of a daily's. Empty until it is closed."""


class Mistake(TypedDict):
    number: int
    """The move, counted from 1, after which no win was left. Moves later undone do not count."""
    played: Move
    better: Move
    exact: bool
    """False when the solver could not decide the positions up to `lost_by`."""
    lost_by: int
    """The earliest move after which the game is proved lost."""


class Analysis(TypedDict):
    """What the solver, with every card in view, says of a run."""

    outcome: Literal["won", "winnable", "lost", "unknown"] | None
    """In a game with one deal to win: the state of the last position."""
    mistake: Mistake | None
    best: list[int | None]
    """In a game of many deals: the most cards that each one allows, or null if undecided."""


class DealScores(TypedDict):
    name: str
    run: str
    cards: list[int]
    """For each deal that the run reached."""


class Review(Analysis):
    """``GET /api/runs/ID/review``, once the round is closed."""

    scores: list[DealScores]
    """This run first, then its rivals."""


class ChallengeOutcome(TypedDict):
    name: str
    result: Result
    outcome: Literal["won", "lost", "tied"]
    """For the friend who raced the ghost."""


class Challenge(TypedDict):
    """``POST /api/runs/ID/challenge`` by the run's player, and ``GET /api/challenges/ID``."""

    id: str
    name: str
    yours: bool
    result: Result
    """The ghost's, with a null `run`."""
    outcomes: list[ChallengeOutcome]
    """Each friend's first race, with a null `run`."""


class Streak(TypedDict):
    current: int
    longest: int


class Profile(TypedDict):
    """``GET /api/me``, and ``PATCH`` with a name. ``DELETE`` erases the player."""

    player: str
    name: str
    created_at: int
    bests: dict[str, Result]
    streaks: dict[str, Streak]
    history: list[Result]
    """The latest 200 runs, newest first."""
    challenges: list[Challenge]
    """Those made from these runs."""


class Export(Profile):
    """``GET /api/me/export``, with the whole history."""

    dailies: dict[str, list[str]]
    """The dates played, for each game."""
    moves: dict[str, list[tuple[int, Move]]]
    """The timed moves of each run that is still kept."""
