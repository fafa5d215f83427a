"""Runs in the store: see lua/runs.lua."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Move
from samedeal_protocol.views import Result

from ..settings import Retention
from .boards import Row
from .link import Lane
from .records import OUTCOME, SPEC, Outcome, RunSpec, TimedMove

Append: TypeAlias = list[str | int]
"""A run, its holder, the seq of the last entry, and the entries."""


class SeatInUse(Rejected):
    def __init__(self) -> None:
        super().__init__("seat_in_use", "You are playing this in another tab.")


class NewRun(NamedTuple):
    spec: RunSpec
    moves: Sequence[TimedMove] = ()

    def for_script(self) -> dict[str, object]:
        spec = self.spec
        return {
            "id": spec.id,
            "round": spec.round,
            "player": spec.player,
            "game": spec.game,
            "challenge": None if spec.recorded else spec.challenge,
            "spec": SPEC.dump_json(spec).decode(),
            "deadline_at": spec.starts_at + spec.limit_ms,
            "entries": [entry(*move) for move in self.moves],
        }


class StoredRun(NamedTuple):
    spec: RunSpec
    name: str | None
    """None once its player is gone."""
    deadline_at: int
    epoch: int
    holder: str
    outcome: Outcome | None
    journal: str

    @property
    def length(self) -> int:
        return self.journal.count(" ")

    @property
    def moves(self) -> Iterable[TimedMove]:
        for text in filter(None, self.journal.split(",")):
            time_ms, move = text.split()
            yield TimedMove(int(time_ms), move)


class Seal(NamedTuple):
    spec: RunSpec
    holder: str
    length: int
    """The journal's length as the sealer knows it. A ghost cut short counts fewer moves."""
    outcome: Outcome
    best: int | None
    """The run's standing, if it may become its player's best."""
    rows: list[Row]
    live: str | None


def entry(time_ms: int, move: Move) -> str:
    return f"{time_ms} {move}"


class Runs:
    def __init__(self, lane: Lane, journal_lane: Lane, keep: Retention) -> None:
        self._call = lane.call
        self._journal_lane = journal_lane
        self._keep = keep

    async def read(self, run: str, *, unless_seq: int | None = None) -> StoredRun | None:
        """None if there is no such run, or if it is unsealed with `unless_seq` moves."""
        reply = await self._call("read_run", run, unless_seq)
        return None if isinstance(reply, bool) else _parse(reply)

    async def take(
        self, run: str, holder: str, epoch: int | None, tab: str, *, takeover: bool
    ) -> tuple[StoredRun, Result | None]:
        """Return the run and its player's best."""
        if not (reply := await self._call("take_run", run, holder, epoch, tab, takeover)):
            raise SeatInUse
        stored, best = reply
        if not stored:
            raise Rejected("not_found", "That run is no longer kept.")
        return _parse(stored), OUTCOME.validate_json(best).result if best else None

    async def append(self, batch: Sequence[Append]) -> list[int]:
        """Return the indexes of the items that were not stored. It is safe to repeat a batch."""
        failed: list[int] = await self._journal_lane.call("append", batch)
        return failed

    async def seal(self, seal: Seal) -> Outcome | None:
        spec, outcome = seal.spec, seal.outcome
        fields = {
            "run": spec.id,
            "round": spec.round,
            "room": spec.room,
            "game": spec.game,
            "player": None if spec.recorded else spec.player,
            "challenge": spec.challenge,
            "holder": seal.holder,
            "length": seal.length,
            "counted": outcome.seq,
            "outcome": OUTCOME.dump_json(outcome).decode(),
            "best": seal.best,
            "rows": [row.for_script(self._keep) for row in seal.rows],
            "live": seal.live,
            "run_keep_s": self._keep.run_s,
            "player_keep_s": self._keep.player_s,
        }
        reply = await self._call("seal", fields, outcome.sealed_at)
        return OUTCOME.validate_json(reply) if reply else None

    async def overdue(self, before_at: int, limit: int) -> list[str]:
        runs: list[str] = await self._call("overdue", before_at, limit)
        return runs

    async def review(self, run: str, save: str | None = None) -> str | None:
        return await self._call("review", run, save) or None


def _parse(reply: list[Any]) -> StoredRun:
    spec_json, name, deadline_at, epoch, holder, outcome_json, journal = reply
    spec = SPEC.validate_json(spec_json)
    outcome = OUTCOME.validate_json(outcome_json) if outcome_json else None
    return StoredRun(spec, spec.name or name or None, deadline_at, epoch, holder, outcome, journal)
