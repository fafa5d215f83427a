"""Everything that a client may send over the socket."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from pydantic import BaseModel, ConfigDict, Field

from .views import BotLevel, Period

# Each bound is given for pydantic, and for msgspec.
Text: TypeAlias = Annotated[str, Field(max_length=200), Meta(max_length=200)]
Count: TypeAlias = Annotated[int, Field(ge=0, lt=2**31), Meta(ge=0, lt=2**31)]


class Beat(Struct, forbid_unknown_fields=True, gc=False):
    """What a client sends all the time. msgspec reads one in a tenth of the time of a model."""


class Play(Beat, tag="move"):
    """Make move number `seq` of a run. Answered by `ack` or `refused`."""

    run: Text
    seq: Count
    move: Annotated[str, Meta(max_length=8)]
    deal: Count = 1
    """The deal that the player was looking at."""
    lazy: bool = False
    """Let the `ack` wait up to a second to share a frame, unless the move turns up a card."""


class Ping(Beat, tag="ping"):
    """Answered by `pong`, at once."""


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Request(Message):
    """Requests are handled in order. After its effects, each gets `done` or `error`."""

    ref: Count = 0
    """Any number; the answer repeats it."""


class Hello(Request):
    """Sign in with a token, become a new guest with a name, or with neither only watch."""

    type: Literal["hello"]
    token: Text | None = None
    name: Text | None = None
    tab: Text = ""
    """Random, and the same across refreshes and reconnects: it tells a return from a second tab."""
    bot: bool = False


class RoomSettings(Request):
    game: Text
    seconds: Count | None = None
    seed: Text | None = None
    """Any text, to play a known deal. It applies to the next round only."""


class Create(RoomSettings):
    """Open a room for a race, and join it as its host."""

    type: Literal["create"]


class Solo(Request):
    """Open a private room and start a ranked run in it."""

    type: Literal["solo"]
    game: Text


class Practise(Request):
    """Start an unranked run with hints: on a fresh deal, a closed day's, or a closed run's."""

    type: Literal["practise"]
    game: Text
    date: Text | None = None
    run: Text | None = None
    moves: Count = 0
    """How many of that run's moves are already made."""


class Accept(Request):
    """Open a private room and race a challenge's ghost."""

    type: Literal["accept"]
    challenge: Text


class Join(Request):
    """Take a seat in a room, or return to it."""

    type: Literal["join"]
    code: Text
    takeover: bool = False
    """Take the seat even from another tab, instead of getting `seat_in_use`."""


class Watch(Request):
    """Follow a room without a name or a seat."""

    type: Literal["watch"]
    code: Text


class Leave(Request):
    """Give up the seat and resign its run, or stop watching. A daily run's clock goes on."""

    type: Literal["leave"]


class Configure(RoomSettings):
    """Host only: choose the next round's game, length and seed."""

    type: Literal["configure"]


class AddBot(Request):
    """Host only."""

    type: Literal["add_bot"]
    level: BotLevel


class RemoveBot(Request):
    """Host only."""

    type: Literal["remove_bot"]
    player: Text


class Start(Request):
    """Host only: deal and count down. In a private room it first resigns the run in progress."""

    type: Literal["start"]


class Rematch(Request):
    """Be ready for the round after `round`. It starts when everyone present is."""

    type: Literal["rematch"]
    round: Count


class End(Request):
    """Host only: end the round now, once somebody has won it."""

    type: Literal["end"]


class Daily(Request):
    """Start the day's run, or return to it. Answered by `snapshot`."""

    type: Literal["daily"]
    game: Text
    date: Text | None = None
    """By default the day of a run still in progress, otherwise today."""
    takeover: bool = False


class Resign(Request):
    type: Literal["resign"]
    run: Text


class AskHint(Request):
    """In practice only. Answered by `hint`."""

    type: Literal["hint"]


class Follow(Request):
    """Get `board`, `playing` and `standing` for one leaderboard, instead of the last."""

    type: Literal["follow"]
    period: Period
    game: Text
    date: Text | None = None
    """By default the current board, moving on to the next at midnight."""


class Unfollow(Request):
    type: Literal["unfollow"]


AnyRequest: TypeAlias = (
    Hello
    | Create
    | Solo
    | Practise
    | Accept
    | Join
    | Watch
    | Leave
    | Configure
    | AddBot
    | RemoveBot
    | Start
    | Rematch
    | End
    | Daily
    | Resign
    | AskHint
    | Follow
    | Unfollow
)
ClientMessage: TypeAlias = Play | Ping | AnyRequest


class Rename(Message):
    """The body of ``PATCH /api/me``."""

    name: Text
