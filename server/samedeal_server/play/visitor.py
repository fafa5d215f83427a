"""One connection, as the game sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from samedeal_protocol.codec import encode_event
from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Event

from ..store.records import Player
from .outlet import Outlet

if TYPE_CHECKING:
    from .board_feed import BoardFeed
    from .held_run import HeldRun
    from .room_feed import RoomFeed


class Visitor:
    __slots__ = ("board", "claim", "held", "outlet", "player", "room", "tab")

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet
        self.player: Player | None = None
        self.tab = ""
        self.room: RoomFeed | None = None
        self.claim = 0
        """Its claim on a seat in that room. A watcher has none."""
        self.held: HeldRun | None = None
        self.board: BoardFeed | None = None

    @property
    def me(self) -> Player:
        if self.player is None:
            raise Rejected("signed_out", "Say hello with a name or a token first.")
        return self.player

    def tell(self, event: Event) -> None:
        self.outlet.send(encode_event(event))

    def release_run(self) -> None:
        if self.held:
            self.held.release()

    def step_out(self) -> None:
        """Leave the room or the daily as a dropped link would: the seat stays, the clock runs."""
        self.release_run()
        if self.room:
            self.room.remove(self)

    def unfollow(self) -> None:
        if self.board:
            self.board.remove(self)

    def displace(self) -> None:
        self.claim = 0
        self.step_out()
        self.tell({"type": "displaced"})
