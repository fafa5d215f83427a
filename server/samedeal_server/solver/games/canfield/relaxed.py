"""An easier game: empty the reserve, with every stock card to hand at all times."""

from samedeal_protocol.games.canfield import COLUMNS

from ...jit import Ints, Record, step, routine
from ..table import note, recall
from .columns import *
from .position import add_child, deadlocked, key_of, leave

HOPELESS, HOPEFUL, UNDECIDED = 1, 2, 0
_RELAXED = 1 << 60


@routine
def outlook(deal: Record, real: Record, stack: Record, table: Ints, effort: Record) -> int:
    stack[1] = real
    root = stack[1]
    root.key = 0
    for index in range(COLUMNS):
        column = root.columns[index]
        root.columns[index] = column & (deal.pinned[exposed_kind(column)] << 11 | 2047)
    top = 1
    while top > 0:
        position = stack[top]
        if position.key:
            note(table, position.key, HOPELESS)
            top -= 1
            continue
        key = key_of(position, _RELAXED | position.foundations << 4 | position.reserve)
        known = recall(table, key)
        if known == HOPELESS or (not known and deadlocked(position, stack[0], deal.loose)):
            top -= 1
        elif known == HOPEFUL or not position.reserve:
            for index in range(1, top):
                if stack[index].key:
                    note(table, stack[index].key, HOPEFUL)
            return HOPEFUL
        elif effort.left <= 0 or top + 64 > len(stack):
            return UNDECIDED
        else:
            effort.left -= 1
            effort.relaxed += 1
            position.key = key
            top = _expand(deal, stack, top)
    return HOPELESS


@step
def _without(spare: int, kind: int) -> int:
    pair = spare & 3 << 2 * kind
    return spare ^ pair & -pair


@step
def _spare_after_run(deal: Record, position: Record, suit: int, rank: int) -> int:
    spare = position.spare
    if rank < height(position.foundations, suit):
        return -1
    for below in range(height(position.foundations, suit), rank):
        card = card_of(suit, below)
        if not spare & (3 << (card & ~1) if deal.loose >> (card >> 1) & 1 else 1 << card):
            return -1
        spare = _without(spare, card >> 1)
    return spare


@step
def _expand(deal: Record, stack: Record, parent: int) -> int:
    position = stack[parent]
    top = parent
    waiting = deal.cards[position.reserve - 1]
    for source in range(COLUMNS + 1):
        column = position.columns[source] if source < COLUMNS else single(waiting)
        card = exposed(column)
        for twin in range(1 + (deal.loose >> (card >> 1) & 1)):
            suit = suit_of(card) ^ twin
            spare = _spare_after_run(deal, position, suit, rank_of(card))
            if spare < 0:
                continue
            run = rank_of(card) + 1 - height(position.foundations, suit)
            child = add_child(stack, parent, top, run + (0 if length(column) == 1 else 4))
            top += 1
            child.spare = spare
            child.foundations = raised(child.foundations, suit, run)
            if source < COLUMNS:
                leave(deal, child, source, popped(column))
            else:
                child.reserve -= 1
    firsts = 1 << (waiting >> 1)
    for source in range(COLUMNS):
        firsts |= 1 << first_kind(position.columns[source])
    for target in range(COLUMNS):
        under, spare = position.columns[target], position.spare
        bridge = 0
        while True:
            kind = kind_above(exposed_kind(under), -1)
            if firsts >> kind & 1:
                for source in range(COLUMNS + 1):
                    column = position.columns[source] if source < COLUMNS else single(waiting)
                    if source == target or first_kind(column) != kind:
                        continue
                    child = add_child(
                        stack,
                        parent,
                        top,
                        1 + bridge + 6 * (rank_of(exposed(under)) < length(column) + 0),
                    )
                    top += 1
                    child.spare = spare
                    child.columns[target] = joined(under, column)
                    if source < COLUMNS:
                        leave(deal, child, source, EMPTY)
                    else:
                        child.reserve -= 1
            pair = spare >> 2 * kind & 3
            if not pair:
                break
            twin = pair >> 1 & ~deal.loose >> kind & 1
            under, spare = joined(under, single(2 * kind + twin)), _without(spare, kind)
            bridge += 1
    return top
