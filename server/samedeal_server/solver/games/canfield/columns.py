"""Canfield's cards, columns and foundations as integers.

Ranks count from the base. A card's *kind* is its rank together with its colour. Building goes
down one rank and changes colour, and 13 is odd, so the 26 kinds form a single cycle in which
kind k builds on kind k + 1. A card is ``2 * kind + twin``, where `twin` tells apart the two suits
of a colour.

A column is therefore its exposed card's kind, its length, and a twin bit for each card, the
exposed one's lowest. The foundations are four bits for each suit's height.
"""

from collections.abc import Sequence

from samedeal_protocol.cards import CARDS, RANKS, Card, is_red, ranks_above

from ...jit import step

SUIT_SIZE = len(RANKS)
KINDS = 2 * SUIT_SIZE
EMPTY = 0
ALL_HOME = 0x1111 * SUIT_SIZE

_LENGTH_AT = 5
_TWINS_AT = 11


def _number(card: Card, base: Card) -> int:
    rank = ranks_above(card, base)
    kind = rank if rank % 2 == is_red(card) else rank + SUIT_SIZE
    return 2 * kind + (card[1] in "HS")


NUMBERS = {base: {card: _number(card, base) for card in CARDS} for base in RANKS}
"""For each base rank, the number of each card."""


def pack_column(cards: Sequence[int]) -> int:
    twins = sum((card & 1) << depth for depth, card in enumerate(reversed(cards)))
    return twins << _TWINS_AT | len(cards) << _LENGTH_AT | cards[-1] >> 1 if cards else EMPTY


def pack_foundations(piles: Sequence[Sequence[int]]) -> int:
    return sum(len(pile) << 4 * (pile[0] & 3) for pile in piles if pile)


@step
def rank_of(card: int) -> int:
    kind = card >> 1
    return kind - SUIT_SIZE if kind >= SUIT_SIZE else kind


@step
def suit_of(card: int) -> int:
    """The colour in the high bit, and the twin in the low one."""
    return card & 3


@step
def card_of(suit: int, rank: int) -> int:
    kind = rank + SUIT_SIZE * ((rank ^ suit >> 1) & 1)
    return 2 * kind + (suit & 1)


@step
def kind_below(kind: int) -> int:
    """The kind that builds on this one."""
    return kind - 1 if kind else KINDS - 1


@step
def height(foundations: int, suit: int) -> int:
    return foundations >> 4 * suit & 15


@step
def raised(foundations: int, suit: int, cards: int) -> int:
    return foundations + (cards << 4 * suit)


@step
def wait(foundations: int, card: int) -> int:
    """How many cards must reach the card's foundation before it can."""
    return rank_of(card) - height(foundations, suit_of(card))


@step
def _column(kind: int, cards: int, twins: int) -> int:
    return twins << _TWINS_AT | cards << _LENGTH_AT | kind


@step
def single(card: int) -> int:
    return _column(card >> 1, 1, card & 1)


@step
def length(column: int) -> int:
    return column >> _LENGTH_AT & 63


@step
def twins_of(column: int) -> int:
    return column >> _TWINS_AT


@step
def exposed_kind(column: int) -> int:
    return column & 31


@step
def exposed(column: int) -> int:
    return 2 * exposed_kind(column) + (twins_of(column) & 1)


@step
def first_kind(column: int) -> int:
    # The mask shows the compiler a small positive number, whose remainder is cheap.
    return ((exposed_kind(column) + length(column) - 1) & 127) % KINDS


@step
def first(column: int) -> int:
    return 2 * first_kind(column) + (twins_of(column) >> (length(column) - 1))


@step
def joined(under: int, over: int) -> int:
    twins = twins_of(under) << length(over) | twins_of(over)
    return _column(exposed_kind(over), length(under) + length(over), twins)


@step
def popped(column: int) -> int:
    if length(column) == 1:
        return EMPTY
    kind = exposed_kind(column) + 1
    return _column(kind if kind < KINDS else 0, length(column) - 1, twins_of(column) >> 1)


@step
def masked(column: int, twins: int) -> int:
    """The column with only these of its twin bits."""
    return column & _column(31, 63, twins)


@step
def buries_base(column: int) -> bool:
    return rank_of(exposed(column)) + length(column) > SUIT_SIZE
