"""The positions that the searches keep on their stacks.

Both searches are depth-first. A position's children go on the stack above it, the most promising
on top, and when the search comes back down to the position, they have all failed. No move of a
card can be reversed, so there are no cycles to guard against.
"""

import numpy as np

from samedeal_protocol.cards import DECK_SIZE
from samedeal_protocol.games.canfield import COLUMNS, STOCK

from ...intrinsics import assign
from ...jit import Record, Records, kernel, step
from ..table import scrambled
from .columns import EMPTY, KINDS, joined, popped, raised, single

# Sources and targets of moves, after the columns.
RESERVE, WASTE = COLUMNS, COLUMNS + 1
FOUNDATION = COLUMNS

DEAL = np.dtype(
    [
        ("cards", np.int64, DECK_SIZE),  # by slot
        ("slots", np.int64, DECK_SIZE),  # by card, as a bit
        ("loose", np.int64),  # a bit for each kind whose twins were both dealt to the stock
        ("pinned", np.int64, KINDS),  # by a column's exposed kind, its twin bits that are not loose
    ]
)

POSITION = np.dtype(
    [
        ("columns", np.int64, COLUMNS),
        ("talon", np.int64),  # the stock and the waste, as a bit for each slot
        ("spare", np.int64),  # the same cards, as a bit for each card
        ("foundations", np.int64),
        ("reserve", np.int64),
        ("waste", np.int64),
        ("key", np.int64),
        ("cost", np.int64),
        ("source", np.int16),  # of the move that led here
        ("target", np.int16),
        ("card", np.int16),  # the card moved, or the first of a column
        ("expanded", np.int16),
    ],
    align=True,
)

STACK_SIZE = 3 * DECK_SIZE * 64
"""A line has under three card moves for each card, and a position has under 64 children."""


@kernel
def index_deal(deals: Records) -> None:
    """Fill in the rest of a deal from its cards."""
    deal: Record = deals[0]
    stock = 0
    for slot in range(DECK_SIZE):
        deal.slots[deal.cards[slot]] = 1 << slot
        stock |= (slot >= STOCK) << deal.cards[slot]
    for kind in range(KINDS):
        deal.loose |= (stock >> 2 * kind & 3 == 3) << kind
    for kind in range(KINDS):
        for depth in range(DECK_SIZE):
            deal.pinned[kind] |= (~deal.loose >> (kind + depth) % KINDS & 1) << depth


@step
def key_of(position: Record, rest: int) -> int:
    """Hash the columns, in any order, with whatever else tells positions apart."""
    key = scrambled(~rest)
    for column in range(COLUMNS):
        key += scrambled(position.columns[column])
    return key


@step
def pile(deal: Record, position: Record, source: int) -> int:
    """A column, or the reserve's top as a column of one."""
    if source != RESERVE:
        return int(position.columns[source])
    return single(deal.cards[position.reserve - 1]) if position.reserve else EMPTY


@step
def child_at(stack: Records, index: int, parent: int) -> Record:
    assign(stack[index], stack[parent])
    child: Record = stack[index]
    child.expanded = False
    return child


@step
def move_home(deal: Record, position: Record, source: int, suit: int, cards: int) -> None:
    """Raise a foundation by so many cards, the last of them from a column or the reserve."""
    position.foundations = raised(position.foundations, suit, cards)
    _leave(deal, position, source, popped(pile(deal, position, source)))


@step
def move_across(deal: Record, position: Record, source: int, target: int) -> None:
    position.columns[target] = joined(position.columns[target], pile(deal, position, source))
    _leave(deal, position, source, EMPTY)


@step
def _leave(deal: Record, position: Record, source: int, rest: int) -> None:
    if rest == EMPTY and position.reserve:
        position.reserve -= 1
        rest = single(deal.cards[position.reserve])
    if source != RESERVE:
        position.columns[source] = rest


@step
def sort_children(stack: Records, parent: int, top: int) -> None:
    """Put the cheapest on top."""
    held: Record = stack[top + 1]
    for index in range(parent + 2, top + 1):
        assign(held, stack[index])
        while index > parent + 1 and stack[index - 1]["cost"] < held.cost:
            assign(stack[index], stack[index - 1])
            index -= 1
        assign(stack[index], held)
