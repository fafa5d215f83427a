"""Everything that the server sends over the socket. One frame holds one or more events."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from .cards import Card
from .errors import ErrorCode
from .games import Move
from .views import BoardView, Entry, LiveEntry, Progress, Result, RoomView, RunView, Verdict


class Welcome(TypedDict):
    type: Literal["welcome"]
    player: str | None
    name: str | None
    token: str | None
    """Sent once, to a new guest."""
    now_at: int
    invite_origin: str | None
    """Where other devices reach this server. Null while it listens on loopback alone."""


class Pong(TypedDict):
    type: Literal["pong"]
    now_at: int


class Done(TypedDict):
    type: Literal["done"]
    ref: int


class Error(TypedDict):
    type: Literal["error"]
    ref: int | None
    """Null when the cause was a move, or a message that could not be read."""
    code: ErrorCode
    message: str


class Status(TypedDict):
    """What the server cannot do just now, in words for players. Null means all is well."""

    type: Literal["status"]
    store: str | None
    """While this is set, moves are kept but not acknowledged."""
    solver: str | None
    """While this is set, a room that needs a proved deal may have to wait."""


class RoomChanged(TypedDict):
    type: Literal["room"]
    room: RoomView


class Snapshot(TypedDict):
    """The run is now this connection's: at its start, on a return, or to put a client right."""

    type: Literal["snapshot"]
    run: RunView


class Ack(TypedDict):
    """Every move up to `seq` is stored."""

    type: Literal["ack"]
    seq: int
    turned: Sequence[tuple[int, Card]]
    """The cards that those moves showed for the first time, at ``(deal - 1) * 52 + slot``."""


class Refused(TypedDict):
    """Move `seq` was not made. Each later move in flight gets an `error` of `voided`."""

    type: Literal["refused"]
    seq: int
    code: ErrorCode
    message: str
    run: RunView


class Finished(TypedDict):
    type: Literal["finished"]
    result: Result


class Displaced(TypedDict):
    """Another tab has the seat. Drop unacknowledged moves, and return only if the player asks."""

    type: Literal["displaced"]


class Hint(TypedDict):
    """What the solver, with every card in view, makes of the position after move `seq`."""

    type: Literal["hint"]
    seq: int
    verdict: Verdict
    move: Move | None
    best: int | None
    """In Golf, the most cards of this deal that can still have been removed by its end."""


class BoardChanged(TypedDict):
    """The followed board, at first and whenever its top rows change."""

    type: Literal["board"]
    board: BoardView


class Playing(TypedDict):
    """The rest of the followed board, when only that has changed."""

    type: Literal["playing"]
    total: int
    playing: int
    live: list[LiveEntry]


class Standing(TypedDict):
    """The viewer's own place on the board that they follow."""

    type: Literal["standing"]
    entry: Entry | None
    would_rank: int | None
    """Where their run in progress would rank if it ended now."""


Event: TypeAlias = (
    Welcome
    | Pong
    | Done
    | Error
    | Status
    | RoomChanged
    | Progress
    | Snapshot
    | Ack
    | Refused
    | Finished
    | Displaced
    | Hint
    | BoardChanged
    | Playing
    | Standing
)
