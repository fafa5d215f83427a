"""The search of the real game."""

import numpy as np

from samedeal_protocol.cards import DECK_SIZE
from samedeal_protocol.games.canfield import COLUMNS, STOCK, TURNED_AT_ONCE

from ...jit import Ints, Record, bit_count, kernel, step, trailing_zeros
from ..table import note, recall, scrambled
from .columns import *
from .position import add_child, buries_base, deadlocked, key_of, leave, lifted
from .relaxed import HOPEFUL, HOPELESS, outlook

LOST, STOPPED = -1, -2
RESERVE, WASTE, FOUNDATION = 4, 5, 4
EFFORT = np.dtype(
    [
        ("left", np.int64),
        ("noise", np.int64),
        ("seed", np.int64),
        ("oracle", np.int64),
        ("relaxed", np.int64),
        ("w", np.int64, 24),
    ],
    align=True,
)
_WON = 0xDDDD
_ANY_WASTE = 1 << 40


def _reachable(size: int, waste: int) -> int:
    tops = {*range(waste, size, TURNED_AT_ONCE), *range(0, size, TURNED_AT_ONCE), size} - {0}
    return sum(1 << top - 1 for top in tops) | _ANY_WASTE


_SIZES = range(DECK_SIZE - STOCK + 1)
REACHABLE = np.array([[_reachable(size, waste) for waste in _SIZES] for size in _SIZES])


@kernel
def search(deals: Record, stack: Record, scratch: Record, table: Ints, efforts: Record) -> int:
    deal, effort = deals[0], efforts[0]
    top = 0
    stack[0].key = 0
    while top >= 0:
        position = stack[top]
        reachable = REACHABLE[bit_count(position.talon), position.waste]
        if position.key:
            note(table, position.key, reachable)
            top -= 1
            continue
        if position.foundations == _WON:
            return top
        key = key_of(position, position.talon | position.reserve)
        if not reachable & ~recall(table, key) or deadlocked(position, scratch[0], 0):
            top -= 1
            continue
        effort.left -= 1
        if effort.left < 0:
            return STOPPED
        if position.reserve and effort.oracle:
            hope = outlook(deal, position, scratch, table, effort)
            if hope == HOPELESS:
                top -= 1
                continue
            if hope != HOPEFUL:
                return STOPPED
        position.key = key
        top = _expand(deal, stack, top, reachable, effort)
    return LOST


@step
def _noise(effort: Record) -> int:
    effort.seed += 1
    return (scrambled(effort.seed) & 1023) * effort.noise >> 10


@step
def _unneeded(foundations: int, card: int) -> bool:
    other = suit_of(card) & 2 ^ 2
    return min(height(foundations, other), height(foundations, other + 1)) >= (
        rank_of(card) or SUIT_SIZE
    )


@step
def _expand(deal: Record, stack: Record, parent: int, reachable: int, effort: Record) -> int:
    position = stack[parent]
    w = effort.w
    top = parent
    foundations = position.foundations
    for source in range(COLUMNS + (position.reserve > 0)):
        column = lifted(deal, position, source)
        if column == EMPTY:
            continue
        card = exposed(column)
        for target in range(COLUMNS + 1):
            if target == FOUNDATION:
                if height(foundations, suit_of(card)) != rank_of(card):
                    continue
                cost = w[0] if length(column) == 1 else w[1]
                if _unneeded(foundations, card):
                    top = parent
            else:
                under = position.columns[target]
                if (
                    under == EMPTY
                    or target == source
                    or exposed_kind(under) != kind_above(first_kind(column), 1)
                ):
                    continue
                cost = w[2] + w[3] * buries_base(joined(under, column))
            child = add_child(stack, parent, top, cost + _noise(effort))
            top += 1
            child.move = source << 3 | target
            if target == FOUNDATION:
                child.foundations = raised(foundations, suit_of(card), 1)
            else:
                child.columns[target] = joined(position.columns[target], column)
            if source == RESERVE:
                child.reserve -= 1
            else:
                leave(deal, child, source, popped(column) if target == FOUNDATION else EMPTY)
            if target == FOUNDATION and _unneeded(foundations, card):
                return top
    emptied = False
    for target in range(COLUMNS + 5 - 1):
        under = position.columns[target & 3]
        if target >= COLUMNS:
            suit = target - COLUMNS
            if height(foundations, suit) == SUIT_SIZE:
                continue
            slots = deal.slots[card_of(suit, height(foundations, suit))]
            cost = w[4]
        elif under != EMPTY:
            kind = kind_above(exposed_kind(under), -1)
            slots = deal.slots[2 * kind] | deal.slots[2 * kind + 1]
            cost = w[5] + w[3] * buries_base(joined(under, single(2 * kind)))
        elif emptied:
            continue
        else:
            slots, cost, emptied = -1, w[6], True
        slots &= position.talon
        while slots:
            slot = trailing_zeros(slots)
            slots &= slots - 1
            index = bit_count(position.talon & (1 << slot) - 1)
            if not reachable >> index & 1:
                continue
            card = deal.cards[slot]
            child = add_child(stack, parent, top, cost + _noise(effort) + (34 - index) * w[7] // 8)
            top += 1
            child.move = (index + 1) << 6 | WASTE << 3 | min(target, FOUNDATION)
            child.talon ^= 1 << slot
            child.spare ^= 1 << card
            child.waste = index
            if target >= COLUMNS:
                child.foundations = raised(foundations, suit_of(card), 1)
            else:
                child.columns[target] = joined(under, single(card))
    return top
