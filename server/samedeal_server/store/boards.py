"""Leaderboards in the store: see lua/boards.lua."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from samedeal_protocol.views import LiveEntry

from ..settings import Retention
from .link import Lane


class Row(NamedTuple):
    """A run, as offered to one board."""

    board: str
    ends_at: int | None
    """When the board's period ends. None for all time."""
    standing: int
    reached_ms: int
    sealed_at: int
    player: str
    run: str
    cards: int

    def for_script(self, keep: Retention) -> dict[str, object]:
        order = f"{self.reached_ms:09}:{self.sealed_at:013}"
        return {
            "board": self.board,
            "until_at": 0 if self.ends_at is None else self.ends_at + keep.board_s * 1000,
            "standing": self.standing,
            "member": f"{order}:{self.player}:{self.run}:{self.cards}",
        }


class RankedRow(NamedTuple):
    position: int
    rank: int
    player: str
    name: str | None
    run: str
    cards: int
    reached_ms: int


class Page(NamedTuple):
    total: int
    rows: list[RankedRow]
    playing: int
    live: list[LiveEntry]


class Boards:
    def __init__(self, lane: Lane, keep: Retention) -> None:
        self._call = lane.call
        self._keep = keep

    async def page(self, board: str, offset: int, limit: int, live_limit: int = 1) -> Page:
        total, rows, playing, live = await self._call("page", board, offset, limit, live_limit)
        leaders = [LiveEntry(player=each, name=name, cards=cards) for each, name, cards in live]
        return Page(total, [_parse(row) for row in rows], playing, leaders)

    async def find(self, board: str, player: str) -> RankedRow | None:
        reply = await self._call("find_row", board, player)
        return _parse(reply) if reply else None

    async def ranks(self, board: str, standings: Sequence[int]) -> list[int]:
        """For each standing, one more than the number of better rows."""
        ranks: list[int] = await self._call("ranks", board, standings)
        return ranks

    async def report_live(self, reports: Sequence[tuple[str, str, int]]) -> None:
        """Each report is a board, a player and their cards."""
        await self._call("report_live", reports)

    async def offer(self, rows: Sequence[Row], now_at: int) -> None:
        packed = [row.for_script(self._keep) for row in rows]
        await self._call("offer_rows", packed, now_at, self._keep.run_s)

    async def set_hidden(self, player: str, hidden: bool, now_at: int) -> bool:
        """False if there is no such player."""
        return bool(await self._call("set_hidden", player, hidden, now_at, self._keep.run_s))

    async def set_struck(self, player: str, run: str, struck: bool) -> None:
        """Mark the run and drop its rows, or only clear the mark. Neither adds a row."""
        await self._call("set_struck", player, run, struck, self._keep.run_s)


def _parse(reply: list[Any]) -> RankedRow:
    position, rank, member, name = reply
    reached_ms, _, player, run, cards = member.split(":")
    return RankedRow(position, rank, player, name or None, run, int(cards), int(reached_ms))
