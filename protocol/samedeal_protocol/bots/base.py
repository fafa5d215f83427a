"""What a game's bot must provide."""

from random import Random
from typing import NamedTuple, Protocol, TypeVar

from ..games import Board, Move

B_contra = TypeVar("B_contra", bound=Board, contravariant=True)

QUICKEST_MS = 200


class Decision(NamedTuple):
    pause_ms: int
    """How long the bot thinks before it moves."""
    move: Move


class Bot(Protocol[B_contra]):
    """Plays one run. It is given each position in turn, and assumes that its moves are made."""

    def decide(self, board: B_contra) -> Decision | None:
        """Choose a move, or give up. The board must hold only the cards that a player has seen."""


def pause_ms(typical_ms: float, rng: Random) -> int:
    """People's reaction times are skewed: most near the typical one, and a few much longer."""
    return max(QUICKEST_MS, round(typical_ms * rng.lognormvariate(0, 0.3)))
