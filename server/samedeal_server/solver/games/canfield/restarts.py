"""How each try varies the order of the moves.

Each try but the first has *whims*: an extra cost for sending each card home, and for building it.
They last all the way down. A fresh random number at each position would not do, as a bad move that
stays open for twenty moves would nearly always get played. Whims that got far are kept, and varied.
"""

import numpy as np

from samedeal_protocol.cards import DECK_SIZE

from ...jit import Record, step
from ..table import scrambled

_WHIMS = 2 * DECK_SIZE
_LARGEST_WHIM = 1023
_FAR = 1000

EFFORT = np.dtype(
    [
        ("tries", np.int64),  # those begun so far
        ("nodes", np.int64),  # the positions that this try may yet expand
        ("closest", np.int64),  # the least `distance` of any position in this try
        ("whims", np.int64, _WHIMS),
        ("kept", np.int64, _WHIMS),
        ("bar", np.int64),  # the distance that a try must reach for its whims to be kept
    ]
)


@step
def begin_try(effort: Record) -> None:
    """Nothing here is left to chance or the clock, so that a position always gets the same line."""
    effort.tries += 1
    # The bar eases, so that whims which lead deep into a dead end are not kept for ever.
    effort.bar = effort.bar + effort.tries % 2 if effort.tries > 3 else _FAR
    keep = effort.closest <= effort.bar
    effort.bar, effort.closest = min(effort.bar, effort.closest), _FAR
    for index in range(_WHIMS if effort.tries > 1 else 0):
        if keep:
            effort.kept[index] = effort.whims[index]
        draw = scrambled(effort.tries * _WHIMS + index)
        varied = effort.tries == 2 or not draw >> 16 & 3
        effort.whims[index] = draw & _LARGEST_WHIM if varied else effort.kept[index]
