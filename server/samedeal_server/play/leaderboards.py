"""Reading the public boards."""

from samedeal_protocol.documents import Leaderboard
from samedeal_protocol.games import GAMES
from samedeal_protocol.views import BoardView, Entry

from ..store import Store
from ..store.boards import RankedRow
from ..store.records import Player
from .periods import BoardId
from .sight import GONE

TOP = 20
LIVE = 10


def entry(board: BoardId, row: RankedRow) -> Entry:
    return {
        "rank": row.rank,
        "player": row.player,
        "name": row.name or GONE,
        "cards": row.cards,
        "score": GAMES[board.game].score(row.cards, row.reached_ms),
        "run": row.run,
    }


async def board_view(store: Store, board: BoardId, offset: int = 0, limit: int = TOP) -> BoardView:
    page = await store.boards.page(board.key, offset, limit, LIVE)
    return {
        "period": board.period,
        "game": board.game,
        "date": board.first_day.isoformat() if board.first_day else None,
        "total": page.total,
        "offset": offset,
        "entries": [entry(board, row) for row in page.rows],
        "playing": page.playing,
        "live": page.live,
    }


async def leaderboard(
    store: Store, board: BoardId, viewer: Player | None, offset: int | None, limit: int
) -> Leaderboard:
    """A page of the board. With no `offset`, the page around the viewer's row."""
    own = await store.boards.find(board.key, viewer.id) if viewer else None
    if offset is None:
        offset = max(own.position - limit // 2, 0) if own else 0
    view = await board_view(store, board, offset, limit)
    return {**view, "you": entry(board, own) if own else None}
