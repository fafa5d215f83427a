"""The positions that both searches keep on their stacks, and the moves that they share."""

import numpy as np

from samedeal_protocol.cards import DECK_SIZE
from samedeal_protocol.games.canfield import COLUMNS, STOCK

from ...jit import Record, kernel, step
from ..table import scrambled
from .columns import (
    EMPTY,
    KINDS,
    SUIT_SIZE,
    exposed,
    exposed_kind,
    length,
    popped,
    rank_of,
    single,
    suit_of,
)

DEAL = np.dtype(
    [
        ("cards", np.int64, DECK_SIZE),  # by slot
        ("slots", np.int64, DECK_SIZE),  # by card, as a bit
        ("loose", np.int64),  # the kinds whose twins were both dealt to the stock, as bits
        ("pinned", np.int64, KINDS),  # for a column with this exposed kind, the twin bits not loose
    ],
    align=True,
)

POSITION = np.dtype(
    [
        ("columns", np.int64, COLUMNS),
        ("foundations", np.int64),
        ("reserve", np.int64),
        ("talon", np.int64),  # the stock and the waste, as a bit for each slot
        ("spare", np.int64),  # the same cards, as a bit for each card
        ("waste", np.int64),
        ("move", np.int64),  # the one that led here
        ("cost", np.int64),  # siblings are tried cheapest first
        ("key", np.int64),  # set once the position's children are on the stack above it
    ],
    align=True,
)


@kernel
def index_deal(deals: Record) -> None:
    """Fill in the rest of a deal from its cards."""
    deal = deals[0]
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
    """Hash the columns, in any order, with whatever else tells positions apart. Never zero."""
    key = scrambled(~rest)
    for column in range(COLUMNS):
        key += scrambled(position.columns[column])
    return key or 1


@step
def lifted(deal: Record, position: Record, source: int) -> int:
    """A column, or the reserve's top as a column of one."""
    if source < COLUMNS:
        return position.columns[source]
    return single(deal.cards[position.reserve - 1]) if position.reserve else EMPTY


@step
def leave(deal: Record, position: Record, column: int, rest: int) -> None:
    """Leave `rest` in a column, or the reserve's top if that is nothing."""
    if rest == EMPTY and position.reserve:
        position.reserve -= 1
        rest = single(deal.cards[position.reserve])
    position.columns[column] = rest


@step
def add_child(stack: Record, parent: int, top: int, cost: int) -> Record:
    """Copy the parent in among its children, which end at `top` with the cheapest."""
    at = top + 1
    while at > parent + 1 and stack[at - 1].cost < cost:
        stack[at] = stack[at - 1]
        at -= 1
    stack[at] = stack[parent]
    child = stack[at]
    child.cost = cost
    child.key = 0
    return child


@step
def buries_base(column: int) -> bool:
    return rank_of(exposed(column)) + length(column) > SUIT_SIZE


@step
def deadlocked(position: Record, scratch: Record, loose: int) -> bool:
    """Whether the columns could not be cleared even if every other card were to hand.

    Columns are never split, so a card under a higher one of its suit stays there for good, and
    longer cycles of that kind do too. All of them need a card built on a base card.
    """
    columns = position.columns
    if not (
        buries_base(columns[0])
        | buries_base(columns[1])
        | buries_base(columns[2])
        | buries_base(columns[3])
    ):
        return False
    held = 0
    for index in range(COLUMNS):
        column = scratch.columns[index] = columns[index]
        while column != EMPTY:
            if not loose >> exposed_kind(column) & 1:
                held |= 1 << 16 * suit_of(exposed(column)) + rank_of(exposed(column))
            column = popped(column)
    while True:
        moved, left = False, False
        for index in range(COLUMNS):
            column = scratch.columns[index]
            while column != EMPTY:
                suit, bit = suit_of(exposed(column)), 1 << rank_of(exposed(column))
                blocked = held >> 16 * suit & bit - 1
                if loose >> exposed_kind(column) & 1:
                    if blocked and held >> 16 * (suit ^ 1) & bit - 1:
                        break
                elif blocked:
                    break
                else:
                    held ^= bit << 16 * suit
                column, moved = popped(column), True
            scratch.columns[index] = column
            left |= column != EMPTY
        if not (moved and left):
            return left
