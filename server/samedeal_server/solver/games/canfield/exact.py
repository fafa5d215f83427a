"""The exhaustive search of the real game.

A position is noted in the table only once it is proved lost. So the search can be stopped and
started again in another order, with nothing to redo but the path that it was on.
"""

from ...intrinsics import assign
from ...jit import Ints, Record, Records, kernel, step
from ..table import expect, note, recall
from .columns import ALL_HOME
from .deadlock import blocks_itself, deadlocked
from .moves import add_children, options
from .ordering import cost, distance
from .position import FOUNDATION, key_of, sort_children
from .relaxed import HOPEFUL, HOPELESS, UNDECIDED, outlook
from .restarts import begin_try

LOST, STOPPED = -1, -2


@kernel
def search(deals: Records, stack: Records, scratch: Records, table: Ints, efforts: Records) -> int:
    """Try once from the bottom of the stack. Return a won position's index, `LOST` or `STOPPED`."""
    deal: Record = deals[0]
    effort: Record = efforts[0]
    begin_try(effort)
    position: Record = stack[0]
    position.expanded, position.key = False, _key(position)
    top = 0
    while top >= 0:
        position = stack[top]
        if position.foundations == ALL_HOME:
            return top
        hope = HOPELESS if position.expanded else _hope(deal, position, scratch, table, effort)
        if hope == HOPELESS:
            note(table, position.key, options(position))
            top -= 1
        elif hope == UNDECIDED or effort.nodes <= 0:
            return STOPPED
        else:
            effort.nodes -= 1
            effort.closest = min(effort.closest, distance(position))
            position.expanded = True
            top = _expand(deal, stack, top, table, effort)
    return LOST


@step
def _hope(deal: Record, position: Record, scratch: Records, table: Ints, effort: Record) -> int:
    if position.target != FOUNDATION and deadlocked(position, scratch[0], 0):
        return HOPELESS
    # Most deals fall to the first try, sooner than the relaxed game could pay for itself.
    if position.reserve and effort.tries > 1:
        return outlook(deal, position, scratch, table, effort)
    return HOPEFUL


@step
def _key(position: Record) -> int:
    """The foundations hold whatever is nowhere else. The talon's low bits are never used."""
    return key_of(position, position.talon | position.reserve)


@step
def _expand(deal: Record, stack: Records, parent: int, table: Ints, effort: Record) -> int:
    """Stack the children that are not known to be lost, and return the new top."""
    end = add_children(deal, stack, parent) + 1
    child: Record
    for index in range(parent + 1, end):
        child = stack[index]
        child.key = _key(child)
        expect(table, child.key)
    top = parent
    for index in range(parent + 1, end):
        child = stack[index]
        if child.target == FOUNDATION or not blocks_itself(child.columns[child.target], -1):
            assign(stack[top + 1], child)
            top += options(child) & ~recall(table, child.key) != 0
    if top > parent + 1:
        for index in range(parent + 1, top + 1):
            child = stack[index]
            child.cost = cost(deal, stack[parent], child, effort)
        sort_children(stack, parent, top)
    return top
