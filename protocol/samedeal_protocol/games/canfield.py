"""Canfield: build four foundations up from a base rank, against the clock."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from ..cards import CARDS, DECK_SIZE, RANKS, SUITS, Card, Deck, is_red, ranks_above
from ..errors import Rejected
from ..shuffle import Shoe
from .base import TURN, UNDO, Band, Game, Move, Pile, bits

RESERVE = 13
BASE = 13
"""The slot of the card that starts a foundation."""
COLUMNS = 4
STOCK = BASE + 1 + COLUMNS
TURNED_AT_ONCE = 3

BUILDS_ON: dict[Card, frozenset[Card]] = {
    card: frozenset(
        under for under in CARDS if ranks_above(under, card) == 1 and is_red(under) != is_red(card)
    )
    for card in CARDS
}

_COLUMN_OF = {str(column + 1): column for column in range(COLUMNS)}
_PILES = (*_COLUMN_OF, "r", "s", "w", *(f"f{suit}" for suit in SUITS))
_CARD_MOVES = tuple(
    source + target for source in "rw1234" for target in "f1234" if source != target
)
_IS_CARD_MOVE = frozenset(_CARD_MOVES)


class Canfield(NamedTuple):
    deck: Deck
    reserve: int
    """The cards left in the reserve, whose top is therefore slot ``reserve - 1``."""
    columns: tuple[Pile, ...]
    foundations: tuple[Pile, ...]
    """In the order of `SUITS`."""
    talon: Pile
    """The waste and then the stock, in the order of turning."""
    waste: int
    """How much of the talon has been turned."""
    seen: int
    previous: Canfield | None

    @classmethod
    def dealt(cls, shoe: Shoe) -> Canfield:
        deck = shoe(1)
        return cls(
            deck=deck,
            reserve=RESERVE,
            columns=tuple((slot,) for slot in range(BASE + 1, STOCK)),
            foundations=tuple((BASE,) if suit == deck[BASE][1] else () for suit in SUITS),
            talon=tuple(range(STOCK, DECK_SIZE)),
            waste=0,
            seen=bits(range(RESERVE - 1, STOCK)),
            previous=None,
        )

    @property
    def deal(self) -> int:
        return 1

    @property
    def cards(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return self.cards == DECK_SIZE

    def legal_moves(self) -> list[Move]:
        moves = [move for move in _CARD_MOVES if self._objection(move) is None]
        return [*moves, TURN] if self.talon else moves

    def play(self, move: Move) -> Canfield:
        if move == TURN:
            return self._turn()
        if move == UNDO:
            return self._undo()
        if move not in _IS_CARD_MOVE:
            raise Rejected(
                "illegal_move", f"{move!r} is not a Canfield move: use s, u, or a pair such as w3."
            )
        if objection := self._objection(move):
            raise Rejected("illegal_move", objection)
        return self._carry(move[0], move[1])

    def piles(self) -> dict[str, Pile]:
        reserve = tuple(range(self.reserve))
        waste, stock = self.talon[: self.waste], self.talon[self.waste :][::-1]
        piles = (*self.columns, reserve, stock, waste, *self.foundations)
        return dict(zip(_PILES, piles, strict=True))

    def outline(self) -> tuple[int, ...]:
        return tuple(map(len, self.piles().values()))

    def _turn(self) -> Canfield:
        deck, reserve, columns, foundations, talon, waste, seen, _ = self
        if not talon:
            raise Rejected("illegal_move", "The stock and the waste are both empty.")
        turned = talon[waste : waste + TURNED_AT_ONCE]
        waste = waste + len(turned) if turned else 0
        return Canfield(
            deck, reserve, columns, foundations, talon, waste, seen | bits(turned), self
        )

    def _undo(self) -> Canfield:
        if self.previous is None:
            raise Rejected("illegal_move", "There is no move to undo.")
        *position, _, earlier = self.previous
        return Canfield._make((*position, self.seen, earlier))

    def _lifted(self, source: str, target: str) -> Pile:
        """The slots that a move picks up: between columns all of one, otherwise a single card."""
        if source == "r":
            return (self.reserve - 1,) if self.reserve else ()
        if source == "w":
            return (self.talon[self.waste - 1],) if self.waste else ()
        column = self.columns[_COLUMN_OF[source]]
        return column[-1:] if target == "f" else column

    def _objection(self, move: Move) -> str | None:
        source, target = move[0], move[1]
        if not (lifted := self._lifted(source, target)):
            return "There is no card there to move."
        card = self.deck[lifted[0]]
        if target == "f":
            height = len(self.foundations[SUITS.index(card[1])])
            if ranks_above(card, self.deck[BASE]) == height:
                return None
            awaited = RANKS[(RANKS.index(self.deck[BASE][0]) + height) % len(RANKS)] + card[1]
            return f"The foundation waits for {awaited}, not {card}."
        if not (column := self.columns[_COLUMN_OF[target]]):
            return None if source == "w" else "An empty column takes only the waste's top card."
        under = self.deck[column[-1]]
        return None if under in BUILDS_ON[card] else f"{card} does not build on {under}."

    def _carry(self, source: str, target: str) -> Canfield:
        deck, reserve, _, foundations, talon, waste, seen, _ = self
        lifted = self._lifted(source, target)
        columns = list(self.columns)
        if source == "r":
            reserve -= 1
        elif source == "w":
            talon = talon[: waste - 1] + talon[waste:]
            waste -= 1
        else:
            left = columns[_COLUMN_OF[source]][: -len(lifted)]
            if not left and reserve:
                reserve -= 1
                left = (reserve,)
            columns[_COLUMN_OF[source]] = left
        if target == "f":
            suit = SUITS.index(deck[lifted[0]][1])
            foundations = (
                *foundations[:suit],
                foundations[suit] + lifted,
                *foundations[suit + 1 :],
            )
        else:
            columns[_COLUMN_OF[target]] += lifted
        if reserve:
            seen |= 1 << (reserve - 1)
        return Canfield(deck, reserve, tuple(columns), foundations, talon, waste, seen, self)


_UNFINISHED = 10**9
"""More milliseconds than any run lasts, so that every win ranks above every other result."""
_MINUTE_MS = 60_000


def _standing(cards: int, reached_ms: int) -> int:
    return reached_ms if cards == DECK_SIZE else _UNFINISHED + DECK_SIZE - cards


CANFIELD = Game(
    name="canfield",
    title="Canfield",
    piles=_PILES,
    start=Canfield.dealt,
    proved_deals=True,
    race_s=15 * 60,
    race_range_s=(5, 60 * 60),
    daily_s=60 * 60,
    solo_s=24 * 60 * 60,
    score=lambda cards, reached_ms: reached_ms if cards == DECK_SIZE else None,
    standing=_standing,
    bands=(
        *(
            Band(f"{low}-{high} min", low * _MINUTE_MS, high * _MINUTE_MS - 1)
            for low, high in pairwise((0, 2, 3, 4, 5, 7, 10, 15, 30))
        ),
        Band("30+ min", 30 * _MINUTE_MS, _UNFINISHED - 1),
        Band("Not won", _UNFINISHED, _UNFINISHED + DECK_SIZE),
    ),
)
