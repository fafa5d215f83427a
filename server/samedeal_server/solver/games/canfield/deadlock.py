"""Columns that could never be cleared, even with every other card to hand.

A column is never split, so a card under a higher one of its own suit stays there for good. So do
cards in longer cycles of that kind. Every such cycle has a card built on a base card.
"""

from samedeal_protocol.games.canfield import COLUMNS

from ...jit import Record, step
from .columns import (
    EMPTY,
    SUIT_SIZE,
    buries_base,
    exposed,
    length,
    popped,
    rank_of,
    suit_of,
    twins_of,
)

_ALTERNATE = 0x5555


@step
def blocks_itself(column: int, pinned: int) -> bool:
    """The commonest case, found at once: a suit both over a base card and at or under it.

    It looks at the top 13 cards, and of those only at the ones among the bits of `pinned`.
    """
    window = ((1 << min(length(column), SUIT_SIZE)) - 1) & pinned
    over = (1 << (SUIT_SIZE - rank_of(exposed(column)))) - 1
    ones, zeros = twins_of(column) & window, ~twins_of(column) & window
    blocked = False
    for suit in (ones & _ALTERNATE, ones & ~_ALTERNATE, zeros & _ALTERNATE, zeros & ~_ALTERNATE):
        blocked |= (suit & over != 0) & (suit & ~over != 0)
    return blocked


@step
def deadlocked(position: Record, scratch: Record, loose: int) -> bool:
    """A card whose kind is among the bits of `loose` may stand for either twin."""
    buried = False
    for index in range(COLUMNS):
        buried |= buries_base(position.columns[index])
    if not buried:
        return False
    held = 0
    for index in range(COLUMNS):
        column = scratch.columns[index] = position.columns[index]
        while column != EMPTY:
            held |= _bit(exposed(column), loose)
            column = popped(column)
    moved = left = True
    while moved and left:
        moved = left = False
        for index in range(COLUMNS):
            column = scratch.columns[index]
            while column != EMPTY and _free(exposed(column), held, loose):
                held ^= _bit(exposed(column), loose)
                column, moved = popped(column), True
            scratch.columns[index] = column
            left |= column != EMPTY
    return left


@step
def _bit(card: int, loose: int) -> int:
    """Sixteen bits for each suit. A loose card holds up neither of its suits."""
    return (~loose >> (card >> 1) & 1) << (16 * suit_of(card) + rank_of(card))


@step
def _free(card: int, held: int, loose: int) -> bool:
    """Whether the columns hold no lower card of its suit."""
    lower = (1 << rank_of(card)) - 1
    other = suit_of(card) ^ (loose >> (card >> 1) & 1)
    return not (held >> 16 * suit_of(card) & lower and held >> 16 * other & lower)
