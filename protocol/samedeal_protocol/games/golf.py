"""Golf rush: clear column cards onto the pile, one deal after another, until time is up."""

from __future__ import annotations

from msgspec import Struct

from ..cards import CARDS, DECK_SIZE, Card, Deck, ranks_above
from ..errors import Rejected
from ..shuffle import Shoe
from .base import TURN, Band, Game, Move, Pile

COLUMNS = 7
HEIGHT = 5
STOCK = COLUMNS * HEIGHT
"""The slot of the stock's first card, which the deal turns onto the pile."""

PLAYS_ON: dict[Card, frozenset[Card]] = {
    card: frozenset(top for top in CARDS if ranks_above(card, top) in (1, 12)) for card in CARDS
}

_SLOT = [bytes([slot]) for slot in range(DECK_SIZE)]
_CLEARED = (0,) * COLUMNS
_COLUMN_OF: dict[Move, int] = {str(column + 1): column for column in range(COLUMNS)}


class Golf(Struct, frozen=True, gc=False):
    shoe: Shoe
    deck: Deck
    deal: int
    heights: tuple[int, ...]
    pile: bytes
    """Its slots."""
    flips: int
    """The cards left in the stock."""
    cards: int
    seen: int
    won: bool = False

    @classmethod
    def dealt(cls, shoe: Shoe, deal: int = 1, cards: int = 0, seen: int = 0) -> Golf:
        face_up = STOCK + 1
        seen |= ((1 << face_up) - 1) << (deal - 1) * DECK_SIZE
        heights = (HEIGHT,) * COLUMNS
        return cls(shoe, shoe(deal), deal, heights, _SLOT[STOCK], DECK_SIZE - face_up, cards, seen)

    def legal_moves(self) -> list[Move]:
        moves = [move for move, column in _COLUMN_OF.items() if self._plays(column)]
        return [*moves, TURN] if self.flips else moves

    def play(self, move: Move) -> Golf:
        heights, flips, cards, seen = self.heights, self.flips, self.cards, self.seen
        if move == TURN and flips:
            slot = DECK_SIZE - flips
            flips -= 1
            seen |= 1 << ((self.deal - 1) * DECK_SIZE + slot)
        elif (column := _COLUMN_OF.get(move)) is not None and self._plays(column):
            lowered = [*heights]
            lowered[column] -= 1
            heights, slot = tuple(lowered), column * HEIGHT + lowered[column]
            cards += 1
        else:
            raise Rejected("illegal_move", self._objection(move))
        pile = self.pile + _SLOT[slot]
        board = Golf(self.shoe, self.deck, self.deal, heights, pile, flips, cards, seen)
        if heights != _CLEARED and (flips or board.legal_moves()):
            return board
        return Golf.dealt(self.shoe, self.deal + 1, cards, seen)

    def piles(self) -> dict[str, Pile]:
        columns = {
            name: tuple(range(column * HEIGHT, column * HEIGHT + self.heights[column]))
            for name, column in _COLUMN_OF.items()
        }
        stock = tuple(reversed(range(DECK_SIZE - self.flips, DECK_SIZE)))
        return {**columns, "s": stock, "w": tuple(self.pile)}

    def outline(self) -> tuple[int, ...]:
        return self.heights + (self.flips, len(self.pile))  # noqa: RUF005

    def _plays(self, column: int) -> bool:
        height = self.heights[column]
        deck = self.deck
        return height > 0 and deck[self.pile[-1]] in PLAYS_ON[deck[column * HEIGHT + height - 1]]

    def _objection(self, move: Move) -> str:
        if move == TURN:
            return "The stock is empty."
        if move not in _COLUMN_OF:
            return f"{move!r} is not a Golf move: use 1 to 7, or s."
        if not (column := self.piles()[move]):
            return f"Column {move} is empty."
        return f"{self.deck[column[-1]]} is not one rank away from {self.deck[self.pile[-1]]}."


GOLF = Game(
    name="golf",
    title="Golf rush",
    piles=(*_COLUMN_OF, "s", "w"),
    start=Golf.dealt,
    proved_deals=False,
    race_s=180,
    race_range_s=(5, 600),
    daily_s=180,
    solo_s=180,
    score=lambda cards, reached_ms: cards,
    standing=lambda cards, reached_ms: -cards,
    bands=(
        *(Band(f"{low}-{low + 19}", -low - 19, -low) for low in range(0, 200, 20)),
        Band("200+", -(10**9), -200),
    ),
)
