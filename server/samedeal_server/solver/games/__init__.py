"""Each game's search. Importing this compiles the kernels, or loads them from the cache."""

from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seeded_shoe

from ..budget import Budget
from ..search import Search
from .canfield import CanfieldSearch
from .golf import GolfSearch

SEARCHES: dict[str, type[Search]] = {"golf": GolfSearch, "canfield": CanfieldSearch}


def _warm_up() -> None:
    for name, search in SEARCHES.items():
        board = GAMES[name].start(seeded_shoe("warm up"))
        # Compiling counts against a budget. This seed's deals are easy ones.
        search(board.deck).solve(board, Budget(float("inf")))


_warm_up()
