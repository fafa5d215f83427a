"""How long each try goes on, and in what order it takes the moves.

Each try but the first has *whims*: an extra cost for sending each card home, and for building it.
They last all the way down. A fresh random number at each position would not do, as a bad move that
stays open for twenty moves would nearly always get played. Whims that got far are kept, and varied.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.random import default_rng

from samedeal_protocol.cards import DECK_SIZE

from ...jit import Records

EFFORT = np.dtype(
    [
        ("nodes", np.int64),  # the positions that may yet be expanded
        ("relax", np.bool_),  # whether to prune with the relaxed game
        ("closest", np.int64),  # the least `distance` of any position so far
        ("whims", np.int64, (DECK_SIZE, 2)),
    ],
    align=True,
)

FIRST_NODES = 300
MORE_NODES = 1
MOST_NODES = 20_000
WHIM = 1000
VARIED = 0.25
PATIENCE = 0.5
"""How much worse than the kept whims new ones may do, for each try since those were kept."""

_FAR = 1000


def tries() -> Iterator[Records]:
    """Always the same series for the same results, so that a position always gets one line."""
    effort = np.zeros(1, EFFORT)
    nodes, relax, closest, whims = (effort[field] for field in EFFORT.names or ())
    # Most deals fall to the first try, sooner than the relaxed game could pay for itself.
    nodes[0] = FIRST_NODES
    yield effort
    random = default_rng(0)
    kept, bar = random.integers(WHIM, size=whims.shape), float(_FAR)
    for restart in count(1):
        draws = random.random(whims.shape) / VARIED
        whims[:] = np.where(draws < 1, draws * WHIM, kept)
        nodes[0] = min(FIRST_NODES + MORE_NODES * restart, MOST_NODES)
        relax[0], closest[0] = True, _FAR
        yield effort
        bar += PATIENCE
        if closest[0] <= bar:
            kept, bar = whims.copy(), float(closest[0])
