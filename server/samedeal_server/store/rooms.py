"""Rooms in the store: see lua/rooms.lua."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..settings import Retention
from .link import Lane
from .records import OUTCOME, ROOM, Outcome, Room
from .runs import NewRun


class Lease(NamedTuple):
    until_at: int
    connected: bool
    name: str | None
    """The player's name now, or None if they have been erased."""


@dataclass(slots=True)
class RoomState:
    """A room as loaded, and what saving it must also do."""

    room: Room
    version: int = 0
    leases: dict[str, Lease] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """Those of the current round's runs that are sealed."""
    loaded: str = ""
    arrival: str | None = None
    """A player whose lease is new."""
    new_runs: Sequence[NewRun] = ()
    cut_short: Sequence[str] = ()
    """Runs whose deadline is brought forward to the round's."""


class Rooms:
    def __init__(self, lane: Lane, keep: Retention) -> None:
        self._call = lane.call
        self._keep = keep

    async def load(self, code: str) -> RoomState | None:
        if not (reply := await self._call("load_room", code)):
            return None
        record, version, leases, outcomes = reply
        return RoomState(
            ROOM.validate_json(record),
            version,
            {player: _lease(lease, name) for player, lease, name in leases},
            {run: OUTCOME.validate_json(outcome) for run, outcome in outcomes},
            record,
        )

    async def save(self, state: RoomState) -> bool:
        """Store any change, unless the room was changed since it was loaded."""
        room = state.room
        record = ROOM.dump_json(room).decode()
        if record == state.loaded:
            state.loaded = ""
            return True
        seats = room.round.seats if room.round else []
        players = {seat.player for seat in seats} | {member.player for member in room.members}
        old_runs = state.outcomes.keys() - {seat.run for seat in seats}
        state.outcomes = {run: each for run, each in state.outcomes.items() if run not in old_runs}
        forget = [f"lease:{player}" for player in state.leases.keys() - players]
        forget += [f"outcome:{run}" for run in old_runs]
        change = {
            "record": record,
            "version": state.version,
            "forget": forget,
            "arrival": state.arrival and (state.arrival, state.leases[state.arrival].until_at),
            "new_runs": [run.for_script() for run in state.new_runs],
            "cut_short": state.cut_short,
            "deadline_at": room.round and room.round.deadline_at,
        }
        if not await self._call("save_room", room.code, change, self._keep.room_s):
            return False
        state.version += 1
        state.loaded, state.new_runs = "", ()
        return True

    async def renew(
        self, rooms: Sequence[tuple[str, Sequence[str]]], until_at: int, *, connected: bool
    ) -> list[int]:
        """Renew the leases of the given players in each room, and return the rooms' versions."""
        keep_s = self._keep.room_s
        versions: list[int] = await self._call("renew", rooms, until_at, connected, keep_s)
        return versions


def _lease(text: str, name: str | None) -> Lease:
    until_at, link = text.split()
    return Lease(int(until_at), link == "on", name or None)
