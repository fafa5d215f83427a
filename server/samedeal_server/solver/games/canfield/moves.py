"""The real game's moves. Turning the stock is folded into playing the card that it reaches."""

import numpy as np

from samedeal_protocol.cards import DECK_SIZE
from samedeal_protocol.games.canfield import COLUMNS, STOCK, TURNED_AT_ONCE

from ...intrinsics import bit_count, trailing_zeros
from ...jit import Record, Records, step
from .columns import (
    EMPTY,
    SUIT_SIZE,
    card_of,
    exposed,
    exposed_kind,
    first,
    first_kind,
    height,
    joined,
    kind_below,
    raised,
    rank_of,
    single,
    suit_of,
    wait,
)
from .position import FOUNDATION, RESERVE, WASTE, child_at, move_across, move_home, pile

_TABLE_MOVES = 1 << DECK_SIZE


def _options(size: int, waste: int) -> int:
    this_pass, later_passes = range(waste, size, TURNED_AT_ONCE), range(0, size, TURNED_AT_ONCE)
    return sum(1 << (top - 1) for top in {*this_pass, *later_passes, size} - {0}) | _TABLE_MOVES


_SIZES = range(DECK_SIZE - STOCK + 1)
_OPTIONS = np.array([[_options(size, waste) for waste in _SIZES] for size in _SIZES])


@step
def options(position: Record) -> int:
    """A bit for each place in the talon that turning can reach, and one for all other moves.

    The waste matters in no other way. So positions that differ only in it share a key, and one is
    lost if each of its options was open in some position with that key that was lost.
    """
    return int(_OPTIONS[bit_count(position.talon), position.waste])


@step
def add_children(deal: Record, stack: Records, parent: int) -> int:
    """Return the new top of the stack."""
    position: Record = stack[parent]
    top = parent
    wanted = 0
    for target in range(COLUMNS):
        under = position.columns[target]
        wanted |= (under != EMPTY) << kind_below(exposed_kind(under))
    for source in range(RESERVE + 1):
        column = pile(deal, position, source)
        if column == EMPTY:
            continue
        card = exposed(column)
        if not wait(position.foundations, card):
            # A card that is not needed is only in the way. That is never so of the waste's,
            # whose leaving regroups the stock.
            forced = not _needed(position.foundations, card)
            top = parent + 1 if forced else top + 1
            child = _child(stack, top, parent, source, FOUNDATION, card)
            move_home(deal, child, source, suit_of(card), 1)
            if forced:
                return top
        for target in range(COLUMNS if wanted >> first_kind(column) & 1 else 0):
            under = position.columns[target]
            fits = under != EMPTY and kind_below(exposed_kind(under)) == first_kind(column)
            if fits and target != source:
                top += 1
                child = _child(stack, top, parent, source, target, first(column))
                move_across(deal, child, source, target)
    return _add_waste_moves(deal, stack, parent, top)


@step
def _needed(foundations: int, card: int) -> bool:
    """Whether a card that could be built on this one is still in play."""
    other = suit_of(card) & 2 ^ 2
    lower = min(height(foundations, other), height(foundations, other + 1))
    return lower < (rank_of(card) or SUIT_SIZE)


@step
def _playable_slots(deal: Record, position: Record) -> int:
    """A bit for each card that turning can reach, and that has somewhere to go."""
    talon, reachable = position.talon, options(position)
    playable = 0
    for suit in range(4):
        rank = height(position.foundations, suit)
        playable |= deal.slots[card_of(suit, rank)] if rank < SUIT_SIZE else 0
    for target in range(COLUMNS):
        under = position.columns[target]
        card = 2 * kind_below(exposed_kind(under))
        playable |= talon if under == EMPTY else deal.slots[card] | deal.slots[card + 1]
    # Sifting first, with no branch on each card, spares the processor many wrong guesses.
    unsifted, playable = playable & talon, 0
    while unsifted:
        bit = unsifted & -unsifted
        playable |= bit * (reachable >> bit_count(talon & (bit - 1)) & 1)
        unsifted ^= bit
    return playable


@step
def _add_waste_moves(deal: Record, stack: Records, parent: int, top: int) -> int:
    position: Record = stack[parent]
    talon, playable = position.talon, _playable_slots(deal, position)
    while playable:
        bit = playable & -playable
        playable ^= bit
        card = deal.cards[trailing_zeros(bit)]
        targets = _targets(position, card)
        while targets:
            target = trailing_zeros(targets)
            targets &= targets - 1
            top += 1
            child = _child(stack, top, parent, WASTE, target, card)
            child.talon, child.spare = talon ^ bit, position.spare ^ 1 << card
            child.waste = bit_count(talon & (bit - 1))
            if target == FOUNDATION:
                child.foundations = raised(position.foundations, suit_of(card), 1)
            else:
                child.columns[target] = joined(position.columns[target], single(card))
    return top


@step
def _targets(position: Record, card: int) -> int:
    """A bit for each place that takes the waste's card. One empty column is as good as another."""
    targets, empty = (not wait(position.foundations, card)) << FOUNDATION, 0
    for target in range(COLUMNS):
        under = position.columns[target]
        targets |= ((under != EMPTY) & (kind_below(exposed_kind(under)) == card >> 1)) << target
        empty |= (under == EMPTY) << target
    return targets | (empty & -empty)


@step
def _child(stack: Records, top: int, parent: int, source: int, target: int, card: int) -> Record:
    child = child_at(stack, top, parent)
    child.source, child.target, child.card = source, target, card
    return child
