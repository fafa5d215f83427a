"""The one exception for a request that is turned down, and every reason it can give."""

from typing import Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    # The message itself
    "malformed",
    "too_large",
    "rate_limited",
    # Who is asking
    "bad_name",
    "bad_token",
    "signed_out",
    "not_host",
    # Rooms
    "unknown_room",
    "room_full",
    "not_in_room",
    "seat_in_use",
    "wrong_phase",
    "bad_setting",
    "unwinnable_seed",
    # Moves
    "illegal_move",
    "stale",
    "out_of_order",
    "voided",
    "run_over",
    "too_many_moves",
    # Days, boards and records
    "unknown_game",
    "bad_date",
    "bad_page",
    "not_found",
    "still_secret",
    # The server
    "busy",
    "store_away",
    "internal",
]


class Rejected(Exception):
    """A request that changed nothing. `code` is for programs, and the message for people."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code: ErrorCode = code
        self.message = message

    def __str__(self) -> str:
        return self.message
