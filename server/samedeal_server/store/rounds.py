"""Rounds and the stock of proved deals: see lua/rounds.lua."""

from typing import NamedTuple

from ..settings import DAY_S, Retention
from .link import Lane
from .runs import NewRun


class StoredRound(NamedTuple):
    seed: str
    closed: bool
    runs: list[str]
    """Listed for a room's round only: a day's runs are found through its board."""


class Rounds:
    def __init__(self, lane: Lane, keep: Retention) -> None:
        self._call = lane.call
        self._keep = keep

    async def stock(self, game: str, add: str | None = None) -> int:
        size: int = await self._call("add_stock", game, add)
        return size

    async def claim_seed(
        self, round: str, game: str, seed: str | None, *, day_ends_at: int | None = None
    ) -> str | None:
        """Give the round `seed`, or else one from the stock, unless it has one already."""
        keep_s = 2 * DAY_S + max(self._keep.run_s, self._keep.board_s if day_ends_at else 0)
        return await self._call("claim_seed", round, game, seed, day_ends_at or 0, keep_s) or None

    async def read(self, round: str, now_at: int) -> StoredRound | None:
        if not (reply := await self._call("read_round", round, now_at)):
            return None
        seed, closed, runs = reply
        return StoredRound(seed, bool(closed), runs.split())

    async def enter_daily(self, run: NewRun, live_board: str | None) -> str | None:
        """Return the id of the player's first run of that day, or None if the day is closed."""
        return await self._call("enter_daily", run.for_script(), run.spec.date, live_board) or None
