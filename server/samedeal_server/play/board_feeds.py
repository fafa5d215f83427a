"""The leaderboards that this process's connections follow."""

from .board_feed import BoardFeed, Subject
from .context import Context
from .visitor import Visitor

TICK_MS = 1_000


class BoardFeeds:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._feeds: dict[Subject, BoardFeed] = {}
        context.store.bus.on("board", self._on_board)
        context.store.bus.on("gap", self._on_gap)

    def start(self) -> None:
        self._context.tasks.repeat(TICK_MS, self._tick)

    async def follow(self, visitor: Visitor, subject: Subject) -> None:
        visitor.unfollow()
        if subject not in self._feeds:
            self._feeds[subject] = BoardFeed(self._context, self._feeds, subject)
        await self._feeds[subject].add(visitor)

    async def _tick(self) -> None:
        for feed in self._feeds.values():
            feed.tick()

    def _on_board(self, board: str, player: str, position: int) -> None:
        for feed in self._feeds.values():
            if feed.key == board:
                feed.row_changed(player, position)

    def _on_gap(self) -> None:
        for feed in self._feeds.values():
            feed.forget_rows()
