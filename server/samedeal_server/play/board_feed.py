"""Live leaderboards: each process reads a board once, for all of its followers."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from datetime import date

from samedeal_protocol.codec import encode_event
from samedeal_protocol.events import Standing
from samedeal_protocol.games import Game
from samedeal_protocol.views import Period

from ..store.boards import RankedRow
from ..tasks import Coalesced
from .context import Context
from .leaderboards import TOP, board_view, entry
from .periods import BoardId, day_of
from .visitor import Visitor

TICK_MS = 1_000
_SPREAD_MS = 500
"""A tick's frames are spread over this long, so that a crowd does not stall the loop."""
_TOP_CHANGE_MS = 100
"""The least time between two updates for finishes that change the top."""


@dataclass(slots=True)
class _Follower:
    row: RankedRow | None = None
    row_known: bool = False
    sent_board: bytes = b""
    sent_standing: tuple[RankedRow | None, int | None] | None = None


class BoardFeed:
    def __init__(self, feeds: BoardFeeds, period: Period, game: Game, day: date | None) -> None:
        self._feeds = feeds
        self._period, self._game, self._day = period, game, day
        self._followers: dict[Visitor, _Follower] = {}
        self._by_player: dict[str, list[_Follower]] = {}
        self._ranks: dict[int, int] = {}
        self._event = b""
        self._lock = asyncio.Lock()
        self.board = self._current_board()
        self.tick = Coalesced(feeds.context.tasks, lambda: self._update(_SPREAD_MS))
        self._top_changed = Coalesced(feeds.context.tasks, self._update_top)

    async def add(self, visitor: Visitor) -> None:
        follower = self._followers[visitor] = _Follower()
        visitor.board = self
        if visitor.player:
            self._by_player.setdefault(visitor.player.id, []).append(follower)
        if not self._event:
            await self._update(0)
        await self._send({visitor: follower}, 0)

    def remove(self, visitor: Visitor) -> None:
        follower = self._followers.pop(visitor)
        visitor.board = None
        if visitor.player:
            others = [
                each for each in self._by_player.pop(visitor.player.id) if each is not follower
            ]
            if others:
                self._by_player[visitor.player.id] = others
        if not self._followers:
            self._feeds.forget((self._period, self._game.name, self._day))

    def row_changed(self, player: str, position: int) -> None:
        for follower in self._by_player.get(player, ()):
            follower.row_known = False
        if position < TOP:
            self._top_changed()

    def forget_rows(self) -> None:
        for follower in self._followers.values():
            follower.row_known = False

    def _current_board(self) -> BoardId:
        day = self._day or day_of(self._feeds.context.clock.now())
        return BoardId.on(self._period, self._game, day)

    async def _update_top(self) -> None:
        await self._update(0)
        await asyncio.sleep(_TOP_CHANGE_MS / 1000)

    async def _update(self, spread_ms: int) -> None:
        async with self._lock:
            if (board := self._current_board()) != self.board:
                self.board = board
                self.forget_rows()
            view = await board_view(self._feeds.context.store, board)
            if (event := encode_event({"type": "board", "board": view})) != self._event:
                self._event = event
            self._ranks = {}
            await self._send(dict(self._followers), spread_ms)

    async def _send(self, followers: dict[Visitor, _Follower], spread_ms: int) -> None:
        """Send each follower what has changed for them. Ranks cost one look-up for each score."""
        boards, board, ranks = self._feeds.context.store.boards, self.board, self._ranks
        await asyncio.gather(
            *(
                self._find_row(visitor.player.id, follower)
                for visitor, follower in followers.items()
                if visitor.player and not follower.row_known
            )
        )
        places = [self._standings(*each) for each in followers.items()]
        if unknown := list(
            {each for pair in places for each in pair if each is not None} - ranks.keys()
        ):
            ranks.update(zip(unknown, await boards.ranks(board.key, unknown), strict=True))

        for index, ((visitor, follower), (finished, live)) in enumerate(
            zip(followers.items(), places, strict=True)
        ):
            if visitor.board is not self:
                continue
            row = follower.row
            row = row._replace(rank=ranks[finished]) if row and finished is not None else None
            would_rank = None if live is None else ranks[live]
            news = b""
            if follower.sent_board is not self._event:
                news = follower.sent_board = self._event
            if follower.sent_standing != (row, would_rank):
                follower.sent_standing = row, would_rank
                own = entry(board, row) if row else None
                news += encode_event(Standing(type="standing", entry=own, would_rank=would_rank))
            if news:
                visitor.outlet.send(news, spread_ms * index // len(followers))

    async def _find_row(self, player: str, follower: _Follower) -> None:
        follower.row_known = True
        try:
            follower.row = await self._feeds.context.store.boards.find(self.board.key, player)
        except BaseException:
            follower.row_known = False
            raise

    def _standings(self, visitor: Visitor, follower: _Follower) -> tuple[int | None, int | None]:
        """The standing of the follower's row, and of their run in progress."""
        row, held, standing = follower.row, visitor.held, self._game.standing
        playing = held and not held.outcome and held.run.spec.round == self.board.key
        return (
            standing(row.cards, row.reached_ms) if row else None,
            standing(held.mark.board.cards, held.mark.reached_ms) if held and playing else None,
        )


class BoardFeeds:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._feeds: dict[tuple[Period, str, date | None], BoardFeed] = {}
        context.store.bus.on("board", self._on_board)
        context.store.bus.on("gap", self._on_gap)

    async def follow(self, visitor: Visitor, period: Period, game: Game, day: date | None) -> None:
        visitor.unfollow()
        if (key := (period, game.name, day)) not in self._feeds:
            self._feeds[key] = BoardFeed(self, period, game, day)
        await self._feeds[key].add(visitor)

    def forget(self, key: tuple[Period, str, date | None]) -> None:
        del self._feeds[key]

    async def run(self) -> None:
        async for _ in self.context.clock.every(TICK_MS):
            for feed in self._feeds.values():
                feed.tick()

    def _on_board(self, board: str, player: str, position: int) -> None:
        for feed in self._feeds.values():
            if feed.board.key == board:
                feed.row_changed(player, position)

    def _on_gap(self) -> None:
        for feed in self._feeds.values():
            feed.forget_rows()
