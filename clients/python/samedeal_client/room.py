"""A room, as a member or a watcher sees it."""

from collections.abc import Callable

from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Event
from samedeal_protocol.text import clean_code
from samedeal_protocol.views import BotLevel, RoomView

from .link import Link
from .run import Run
from .session import Fields


class Room:
    def __init__(self, link: Link, *, watching: bool) -> None:
        self.watching = watching
        self._link = link
        self._view: RoomView | None = None
        self._run: Run | None = None
        self._run_round = 0
        self._awaited_round = 0

    @property
    def view(self) -> RoomView:
        """The room as last heard of, with each rival's latest progress."""
        assert self._view
        return self._view

    @property
    def code(self) -> str:
        return self.view["code"]

    @property
    def round(self) -> int:
        """The number of the current round, or 0 before the first."""
        return self.view["round"]["number"] if self.view["round"] else 0

    async def until(self, predicate: Callable[[RoomView], object]) -> RoomView:
        """Wait for a view that satisfies `predicate`, and return that view."""
        return await self._link.first(lambda: self._view, predicate)

    async def run(self) -> Run:
        """Wait for the cards of the current round, or of the next if this member has no seat.

        After `start` or `rematch` it is the new round's run.
        """
        if self.watching:
            raise Rejected("not_in_room", "A watcher has no run.")
        if self._has_run() and self._run and self._run.over:
            # The host may just have started another round, of which no word has come yet.
            await self._link.request({"type": "join", "code": self.code})
        await self._link.until(self._has_run)
        assert self._run
        return self._run

    async def start(self) -> None:
        """As the host, deal a round. In a private room this resigns the run in progress."""
        last = self.round
        await self._link.request(
            {"type": "start"}, lambda: self.round > last or self.view["phase"] == "dealing"
        )
        self._awaited_round = last + 1

    async def rematch(self) -> None:
        """Be ready for the next round, which starts when everyone present is."""
        last = self.round
        await self._link.request({"type": "rematch", "round": last})
        self._awaited_round = last + 1

    async def configure(
        self, game: str, *, seconds: int | None = None, seed: str | None = None
    ) -> None:
        """As the host, choose the next round's game, length and seed."""
        await self._link.request(
            {"type": "configure", "game": game, "seconds": seconds, "seed": seed}
        )

    async def add_bot(self, level: BotLevel = "medium") -> None:
        before = self._bots()
        await self._link.request({"type": "add_bot", "level": level}, lambda: self._bots() - before)

    async def remove_bot(self, player: str) -> None:
        await self._link.request(
            {"type": "remove_bot", "player": player}, lambda: player not in self._bots()
        )

    async def end(self) -> None:
        """As the host, end a round that somebody has won."""
        last = self.round
        await self._link.request(
            {"type": "end"}, lambda: self.round > last or self.view["phase"] != "racing"
        )

    async def leave(self) -> None:
        """Give up the seat and resign its run, or stop watching."""
        await self._link.request({"type": "leave"})
        await self._link.close(Rejected("not_in_room", "This client has left the room."))

    def seated_at(self, code: str) -> bool:
        return self._view is not None and not self.watching and self.code == clean_code(code)

    def way_back(self) -> Fields | None:
        if not self._view:
            return None
        return {"type": "watch" if self.watching else "join", "code": self.code}

    def receive(self, event: Event) -> None:
        if event["type"] == "room":
            last, self._view = self.round if self._view else 0, event["room"]
            if self.round < last:
                self._forget_lost_round()
        elif event["type"] == "progress":
            if self._view and (round_ := self._view["round"]):
                round_["seats"][event["seat"]]["progress"] = event
        elif event["type"] == "snapshot" and not (
            self._run and self._run.id == event["run"]["run"]
        ):
            if self._run:
                self._run.end(None)
            self._run, self._run_round = Run(self._link, event["run"]), self.round
        elif self._run:
            self._run.receive(event)

    def returned(self) -> None:
        if self._run and self._run_round < self.round:
            self._run.end(None)

    def _forget_lost_round(self) -> None:
        """A failover to a replica that lagged can take the room back to an earlier round."""
        if self._run:
            self._run.end(None)
        self._run, self._run_round, self._awaited_round = None, 0, 0

    def _has_run(self) -> bool:
        wanted = max(self.round, self._awaited_round, 1)
        return self._run_round >= wanted and self.view["phase"] != "dealing"

    def _bots(self) -> set[str]:
        return {member["player"] for member in self.view["members"] if member["level"]}
