"""Canfield cards, columns and foundations as integers.

A card's *kind* is its rank above the base together with its colour. Building goes down one rank
and changes colour, and 13 is odd, so the 26 kinds form a single cycle: kind k builds on k + 1.
A card is ``2 * kind + twin``, where `twin` tells apart the two suits of a colour.

A column is therefore its exposed card's kind, its length, and a twin bit for each card.
"""

import numpy as np

from samedeal_protocol.cards import CARDS, RANKS, Card, is_red, ranks_above

from ...jit import step

KINDS = 26
SUIT_SIZE = len(RANKS)
EMPTY = 0

_LENGTH_AT = 5
_TWINS_AT = 11


def _number(card: Card, base: Card) -> int:
    rank = ranks_above(card, base)
    kind = rank if rank % 2 == is_red(card) else rank + SUIT_SIZE
    return 2 * kind + (card[1] in "HS")


NUMBERS = {base: {card: _number(card, base + "C") for card in CARDS} for base in RANKS}
"""For each base rank, the number of each card."""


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
def kind_above(kind: int, steps: int) -> int:
    """Go round the cycle, by less than one whole turn in either direction."""
    kind += steps
    return kind + KINDS if kind < 0 else kind - KINDS if kind >= KINDS else kind


@step
def height(foundations: int, suit: int) -> int:
    return foundations >> 4 * suit & 15


@step
def raised(foundations: int, suit: int, cards: int) -> int:
    return foundations + (cards << 4 * suit)


@step
def column_of(exposed_kind: int, length: int, twins: int) -> int:
    """`twins` has the exposed card's bit lowest."""
    return twins << _TWINS_AT | length << _LENGTH_AT | exposed_kind


@step
def single(card: int) -> int:
    return column_of(card >> 1, 1, card & 1)


@step
def length(column: int) -> int:
    return column >> _LENGTH_AT & 63


@step
def exposed_kind(column: int) -> int:
    return column & 31


@step
def exposed(column: int) -> int:
    return 2 * exposed_kind(column) + (column >> _TWINS_AT & 1)


@step
def first_kind(column: int) -> int:
    return (exposed_kind(column) + length(column) - 1) % KINDS


@step
def joined(under: int, over: int) -> int:
    twins = under >> _TWINS_AT << length(over) | over >> _TWINS_AT
    return column_of(exposed_kind(over), length(under) + length(over), twins)


@step
def popped(column: int) -> int:
    if length(column) == 1:
        return EMPTY
    return column_of(
        kind_above(exposed_kind(column), 1), length(column) - 1, column >> _TWINS_AT + 1
    )
