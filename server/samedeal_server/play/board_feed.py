"""One live leaderboard: a process reads it once, for all of its followers."""

import asyncio
from dataclasses import dataclass
from datetime import date
from time import monotonic
from typing import NamedTuple

from samedeal_protocol.codec import encode_event
from samedeal_protocol.events import Playing, Standing
from samedeal_protocol.games import GAMES
from samedeal_protocol.views import BoardView, Period

from ..store.boards import RankedRow
from ..tasks import Coalesced
from .context import Context
from .leaderboards import TOP, board_view, entry
from .periods import BoardId, day_of
from .visitor import Visitor

_SPREAD_S = 0.5
"""A tick's frames are spread over this long, so that a crowd does not stall the loop."""
_TOP_CHANGE_MS = 100
"""The least time between two updates for finishes that change the top."""
_CROWD = 1_000
"""With more playing than this, the leaders change all the time, and are sent half as often."""


class Subject(NamedTuple):
    period: Period
    game: str
    day: date | None
    """None for the current board, whichever that is."""


@dataclass(slots=True)
class _Follower:
    visitor: Visitor
    player: str | None
    row: RankedRow | None = None
    row_is_stale: bool = True
    sent_top: int = 0
    sent_playing: bytes = b""
    sent_place: tuple[RankedRow | None, int | None, int | None] | None = None


class BoardFeed:
    def __init__(self, context: Context, feeds: dict[Subject, "BoardFeed"], of: Subject) -> None:
        self._context, self._feeds, self._subject = context, feeds, of
        self._standing = GAMES[of.game].standing
        self._followers: dict[Visitor, _Follower] = {}
        self._by_player: dict[str | None, dict[Visitor, _Follower]] = {}
        self._lock = asyncio.Lock()
        self._view: BoardView | None = None
        self._reads = 0
        self._top = 0
        """Rises whenever the top rows change."""
        self._board_event = self._playing_event = b""
        self._ranks: dict[int, int] = {}
        self._board = self._current_board()
        self.key = self._board.key
        self.tick = Coalesced(context.tasks, lambda: self._update(_SPREAD_S))
        self._top_changed = Coalesced(context.tasks, self._update_top)

    async def add(self, visitor: Visitor) -> None:
        follower = _Follower(visitor, visitor.player.id if visitor.player else None)
        self._followers[visitor] = follower
        self._by_player.setdefault(follower.player, {})[visitor] = follower
        visitor.board = self
        if not self._view:
            async with self._lock:
                if not self._view:
                    await self._read()
        await self._send([follower], 0)

    def remove(self, visitor: Visitor) -> None:
        player = self._followers.pop(visitor).player
        del self._by_player[player][visitor]
        if not self._by_player[player]:
            del self._by_player[player]
        visitor.board = None
        if not self._followers:
            del self._feeds[self._subject]

    def row_changed(self, player: str, position: int) -> None:
        for follower in self._by_player.get(player, {}).values():
            follower.row_is_stale = True
        if position < TOP:
            self._top_changed()

    def forget_rows(self) -> None:
        for follower in self._followers.values():
            follower.row_is_stale = True

    def _current_board(self) -> BoardId:
        period, game, day = self._subject
        return BoardId.on(period, GAMES[game], day or day_of(self._context.clock.now()))

    async def _update_top(self) -> None:
        await self._update(0)
        await asyncio.sleep(_TOP_CHANGE_MS / 1000)

    async def _update(self, spread_s: float) -> None:
        async with self._lock:
            top = self._top
            await self._read()
            # A tick can be the first to see a new top, which must not wait its turn.
            await self._send(list(self._followers.values()), spread_s if self._top == top else 0)

    async def _read(self) -> None:
        if (board := self._current_board()) != self._board:
            self._board, self.key = board, board.key
            self.forget_rows()
        old, view = self._view, await board_view(self._context.store, board)
        if not old or (old["date"], old["entries"]) != (view["date"], view["entries"]):
            self._top += 1
        self._view, self._ranks = view, {}
        self._board_event = encode_event({"type": "board", "board": view})
        self._reads += 1
        if view["playing"] <= _CROWD or self._reads % 2:
            self._playing_event = encode_event(
                Playing(
                    type="playing", total=view["total"], playing=view["playing"], live=view["live"]
                )
            )

    async def _send(self, followers: list[_Follower], spread_s: float) -> None:
        """Send each follower what has changed for them. Ranks cost one look-up for each score."""
        stale = [(each, each.player) for each in followers if each.player and each.row_is_stale]
        await asyncio.gather(*(self._find_row(*each) for each in stale))
        standings = [(each, each.row, *self._standings(each)) for each in followers]
        ranks = self._ranks
        wanted = {each for *_, own, live in standings for each in (own, live) if each is not None}
        if unknown := list(wanted - ranks.keys()):
            found = await self._context.store.boards.ranks(self.key, unknown)
            ranks.update(zip(unknown, found, strict=True))
        now = monotonic()
        for index, (follower, row, own, live) in enumerate(standings):
            rank, would_rank = (None if each is None else ranks[each] for each in (own, live))
            news = self._news(follower, row, rank, would_rank)
            if news and follower.visitor.board is self:
                # Rounded, so that neighbours share a timer.
                wait_s = round(spread_s * index / len(followers), 2)
                follower.visitor.outlet.send(news, wait_s and now + wait_s)

    def _news(
        self, follower: _Follower, row: RankedRow | None, rank: int | None, would_rank: int | None
    ) -> bytes:
        news = b""
        if follower.sent_top != self._top:
            news = self._board_event
        elif follower.sent_playing != self._playing_event:
            news = self._playing_event
        if follower.sent_place != (row, rank, would_rank):
            own = entry(self._board, row._replace(rank=rank)) if row and rank else None
            news += encode_event(Standing(type="standing", entry=own, would_rank=would_rank))
        follower.sent_top, follower.sent_playing = self._top, self._playing_event
        follower.sent_place = row, rank, would_rank
        return news

    async def _find_row(self, follower: _Follower, player: str) -> None:
        # Cleared first, so that news which comes during the look-up is not lost. If the look-up
        # fails, the store is away, and its return marks every row stale.
        follower.row_is_stale = False
        follower.row = await self._context.store.boards.find(self.key, player)

    def _standings(self, follower: _Follower) -> tuple[int | None, int | None]:
        """The standing of the follower's row, and of their run in progress."""
        row, held = follower.row, follower.visitor.held
        own = self._standing(row.cards, row.reached_ms) if row else None
        if held and not held.outcome and held.run.spec.round == self.key:
            return own, self._standing(held.mark.board.cards, held.mark.reached_ms)
        return own, None
