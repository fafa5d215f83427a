"""An easier game, whose losses are losses of the real one.

The aim is only to empty the reserve without a deadlock, and any card of the stock or the waste (a
*spare* card) may be played at any time. Nothing is then gained by playing one before it is needed,
so every move here carries a card of the table, with just the spare cards that pave its way.

Twins that were both dealt to the stock are *loose*: either stands for the other. That leaves no
choice between them, and lets many real positions share one answer.
"""

from samedeal_protocol.games.canfield import COLUMNS

from ...intrinsics import assign
from ...jit import Ints, Record, Records, step
from ..table import expect, note, recall
from .columns import (
    buries_base,
    card_of,
    exposed,
    exposed_kind,
    first_kind,
    height,
    joined,
    kind_below,
    length,
    masked,
    rank_of,
    single,
    suit_of,
)
from .deadlock import blocks_itself, deadlocked
from .position import RESERVE, child_at, key_of, move_across, move_home, pile, sort_children

UNDECIDED, HOPELESS, HOPEFUL = range(3)

_RELAXED = 1 << 60
"""Keeps these keys apart from the real game's, in the table that they share."""


@step
def outlook(deal: Record, real: Record, stack: Records, table: Ints, effort: Record) -> int:
    """Play the easier game from a real position. The bottom of the stack is scratch space.

    Each position expanded takes one from `effort.nodes`.
    """
    top = 1
    assign(stack[top], real)
    position: Record = stack[top]
    _loosen(deal, position)
    while top:
        position = stack[top]
        if position.expanded:
            note(table, position.key, HOPELESS)
            top -= 1
            continue
        known = recall(table, position.key)
        if known == HOPELESS or (not known and deadlocked(position, stack[0], deal.loose)):
            top -= 1
        elif known == HOPEFUL or not position.reserve:
            for index in range(1, top):
                if stack[index]["expanded"]:
                    note(table, stack[index]["key"], HOPEFUL)
            return HOPEFUL
        elif effort.nodes <= 0:
            return UNDECIDED
        else:
            effort.nodes -= 1
            position.expanded = True
            top = _expand(deal, stack, top, table)
    return HOPELESS


@step
def _loosen(deal: Record, position: Record) -> None:
    for index in range(COLUMNS):
        column = position.columns[index]
        position.columns[index] = masked(column, deal.pinned[exposed_kind(column)])
    position.key = _key(position)


@step
def _expand(deal: Record, stack: Records, parent: int, table: Ints) -> int:
    """Stack the children that are not known to be hopeless, or just one known to be hopeful."""
    end = _add_builds(deal, stack, parent, _add_runs(deal, stack, parent)) + 1
    child: Record
    for index in range(parent + 1, end):
        child = stack[index]
        child.key = _key(child)
        expect(table, child.key)
    top = parent
    for index in range(parent + 1, end):
        known = recall(table, stack[index]["key"])
        if known == HOPEFUL:
            assign(stack[parent + 1], stack[index])
            return parent + 1
        assign(stack[top + 1], stack[index])
        top += known != HOPELESS
    sort_children(stack, parent, top)
    return top


@step
def _key(position: Record) -> int:
    return key_of(position, _RELAXED | position.foundations << 4 | position.reserve)


@step
def _add_runs(deal: Record, stack: Records, parent: int) -> int:
    """Send each exposed card home, after a run of spare cards of its suit."""
    position: Record = stack[parent]
    top = parent
    for source in range(RESERVE + 1):
        column = pile(deal, position, source)
        card = exposed(column)
        for twin in range(1 + (deal.loose >> (card >> 1) & 1)):
            suit = suit_of(card) ^ twin
            rank, spare = height(position.foundations, suit), position.spare
            while rank < rank_of(card) and _has(deal, spare, card_of(suit, rank)):
                spare = _without(spare, card_of(suit, rank) >> 1)
                rank += 1
            if rank == rank_of(card):
                run = rank + 1 - height(position.foundations, suit)
                top += 1
                child = child_at(stack, top, parent)
                child.spare, child.cost = spare, run + 4 * (length(column) > 1)
                move_home(deal, child, source, suit, run)
    return top


@step
def _add_builds(deal: Record, stack: Records, parent: int, top: int) -> int:
    """Move each column, or the reserve's top, onto another column and a bridge of spare cards."""
    position: Record = stack[parent]
    firsts = 0
    for source in range(RESERVE + 1):
        firsts |= 1 << first_kind(pile(deal, position, source))
    for target in range(COLUMNS):
        under, spare = position.columns[target], position.spare
        while True:
            kind = kind_below(exposed_kind(under))
            for source in range(RESERVE + 1 if firsts >> kind & 1 else 0):
                if source != target and first_kind(pile(deal, position, source)) == kind:
                    top += 1
                    child = child_at(stack, top, parent)
                    child.columns[target], child.spare = under, spare
                    move_across(deal, child, source, target)
                    bridge = length(under) - length(position.columns[target])
                    child.cost = 1 + bridge + 6 * buries_base(child.columns[target])
                    top -= _blocked(deal, child.columns[target])
            if not spare >> 2 * kind & 3:
                break
            twin = spare >> (2 * kind + 1) & ~deal.loose >> kind & 1
            under, spare = joined(under, single(2 * kind + twin)), _without(spare, kind)
            if _blocked(deal, under):
                break
    return top


@step
def _blocked(deal: Record, column: int) -> bool:
    return buries_base(column) and blocks_itself(column, deal.pinned[exposed_kind(column)])


@step
def _has(deal: Record, spare: int, card: int) -> bool:
    twin = card ^ (deal.loose >> (card >> 1) & 1)
    return bool((spare >> card | spare >> twin) & 1)


@step
def _without(spare: int, kind: int) -> int:
    """Take a card of this kind. If there are two they are loose, and either will do."""
    pair = spare & 3 << 2 * kind
    return spare ^ (pair & -pair)
