"""Which moves to try first. Nothing here can change a verdict, only the time that it takes.

The weights were fitted by random search, to spend the fewest positions on hard winnable deals.
"""

from ...intrinsics import bit_count
from ...jit import Record, step
from .columns import EMPTY, buries_base, exposed, first_kind, kind_below, rank_of, suit_of, wait
from .position import FOUNDATION, RESERVE, WASTE, pile

FREES_RESERVE = -90
BURIES_BASE = 300

WASTE_HOME = 60
WASTE_TO_EMPTY = 120
WASTE_TO_COLUMN = 225
EACH_CARD_STILL_MISSING = 26
COULD_GO_HOME = 90
ALREADY_SHOWING = -125
EACH_CARD_REGROUPED = 2
NEAR_THE_FRONT = 160


@step
def distance(position: Record) -> int:
    """Roughly how much is left to do."""
    return int(4 * position.reserve + bit_count(position.talon))


@step
def cost(deal: Record, position: Record, child: Record, effort: Record) -> int:
    home = child.target == FOUNDATION
    total: int = effort.whims[2 * child.card + home]
    if not home:
        total += BURIES_BASE * buries_base(child.columns[child.target])
    if child.source == WASTE:
        return total + _reach_cost(position, child) + _waste_cost(deal, position, child)
    return int(total + FREES_RESERVE * (home and child.reserve < position.reserve))


@step
def _reach_cost(position: Record, child: Record) -> int:
    """Playing a card regroups those after it, so it pays to work from the back of the stock."""
    place: int = child.waste
    total = EACH_CARD_REGROUPED * (bit_count(position.talon) - place)
    return total + NEAR_THE_FRONT * (place < 6) + ALREADY_SHOWING * int(place + 1 == position.waste)


@step
def _waste_cost(deal: Record, position: Record, child: Record) -> int:
    """A waste card is worth playing when few others are missing between it and a table card."""
    card = child.card
    missing, firsts = 4, 0
    for source in range(RESERVE + 1):
        column = pile(deal, position, source)
        if column != EMPTY:
            firsts |= int(source == RESERVE or source != child.target) << first_kind(column)
            if suit_of(exposed(column)) == suit_of(card):
                missing = min(missing, rank_of(exposed(column)) - rank_of(card) - 1)
    if child.target == FOUNDATION:
        return WASTE_HOME + EACH_CARD_STILL_MISSING * missing
    total = COULD_GO_HOME * (not wait(position.foundations, card))
    if position.columns[child.target] == EMPTY:
        return total + WASTE_TO_EMPTY
    missing, kind = 0, kind_below(card >> 1)
    while missing < 6 and not firsts >> kind & 1:
        missing = missing + 1 if position.spare >> 2 * kind & 3 else 6
        kind = kind_below(kind)
    return total + WASTE_TO_COLUMN + EACH_CARD_STILL_MISSING * missing
