"""The only way out for a card: a board's `seen` bits decide what its player is shown."""

from collections.abc import Iterable

from .cards import DECK_SIZE, UNSEEN, Card
from .games import Board
from .shuffle import Shoe


def turned(shoe: Shoe, seen: int) -> list[tuple[int, Card]]:
    """The position and face of each card in `seen`."""
    cards = []
    while seen:
        position = seen.bit_length() - 1
        seen ^= 1 << position
        cards.append((position, shoe(position // DECK_SIZE + 1)[position % DECK_SIZE]))
    return cards


def visible_decks(shoe: Shoe, board: Board) -> list[list[Card]]:
    """The deck of each deal up to the board's, as its player knows them."""
    known = KnownCards([])
    known.learn(turned(shoe, board.seen))
    return known.decks


class KnownCards:
    """A shoe that holds only the cards shown so far. Boards made from it see what it learns."""

    def __init__(self, decks: list[list[Card]]) -> None:
        self.decks = decks

    def __call__(self, deal: int) -> list[Card]:
        while len(self.decks) < deal:
            self.decks.append([UNSEEN] * DECK_SIZE)
        return self.decks[deal - 1]

    def learn(self, cards: Iterable[tuple[int, Card]]) -> None:
        for position, card in cards:
            self(position // DECK_SIZE + 1)[position % DECK_SIZE] = card
