"""What a game must provide.

Piles hold *slots*, a card's index in its deck, and the rules look a slot up only when it is
face up. So the same rules run on a deck whose hidden cards are `UNSEEN`, as a client's are.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self, TypeAlias

from ..cards import Deck
from ..shuffle import Shoe

Move: TypeAlias = str
Pile: TypeAlias = tuple[int, ...]

TURN: Move = "s"
UNDO: Move = "u"


class Board(Protocol):
    """One position. Boards never change: `play` returns the next one."""

    @property
    def deck(self) -> Deck: ...

    @property
    def deal(self) -> int:
        """The number of the deal on the table, from 1."""

    @property
    def cards(self) -> int:
        """The cards removed, or on the foundations, over the whole run."""

    @property
    def seen(self) -> int:
        """A bit for each card shown so far, at ``(deal - 1) * 52 + slot``. Undo clears none."""

    @property
    def won(self) -> bool:
        """Whether the run is complete before its deadline."""

    def legal_moves(self) -> list[Move]:
        """Every move that `play` accepts, undo aside."""

    def play(self, move: Move) -> Self:
        """Make a move, or raise `Rejected` with the reason that it is illegal."""

    def piles(self) -> dict[str, Pile]:
        """Each pile by name, from its most buried slot to its top."""

    def outline(self) -> tuple[int, ...]:
        """The sizes of the piles in the order of `Game.piles`: all that a rival sees."""


class Band(NamedTuple):
    """One bar of a histogram of results: the standings from `first` to `last`."""

    label: str
    first: int
    last: int


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    piles: tuple[str, ...]
    start: Callable[[Shoe], Board]
    proved_deals: bool
    """Whether a deal must be proved winnable before it is offered."""
    race_s: int
    race_range_s: tuple[int, int]
    daily_s: int
    solo_s: int
    score: Callable[[int, int], int | None]
    """The score, from the cards and the milliseconds that it took to reach them."""
    standing: Callable[[int, int], int]
    """From the same two numbers, the key that results rank by. Lower is better."""
    bands: Sequence[Band]

    def fold(self, shoe: Shoe, moves: Iterable[Move]) -> Board:
        board = self.start(shoe)
        for move in moves:
            board = board.play(move)
        return board


def bits(slots: Iterable[int]) -> int:
    mask = 0
    for slot in slots:
        mask |= 1 << slot
    return mask
