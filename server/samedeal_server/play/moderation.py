"""Taking players and runs off the public boards, and putting them back."""

from samedeal_protocol.errors import Rejected

from ..store import Store
from .results import rows


async def set_hidden(store: Store, player: str, hidden: bool, now_at: int) -> None:
    if not await store.boards.set_hidden(player, hidden, now_at):
        raise Rejected("not_found", f"No player has the id {player!r}.")


async def set_struck(store: Store, run: str, struck: bool, now_at: int) -> None:
    """A struck run's rows pass to its player's next best run of the same period."""
    stored = await store.runs.read(run)
    if stored is None or stored.outcome is None:
        raise Rejected("not_found", f"No finished run has the id {run!r}.")
    player = stored.spec.player
    await store.boards.set_struck(player, run, struck)
    boards = {row.board for row in rows(player, stored.outcome)}
    outcomes = [stored.outcome, *await store.players.history(player)]
    candidates = [row for each in outcomes for row in rows(player, each) if row.board in boards]
    await store.boards.offer(sorted(candidates), now_at)
