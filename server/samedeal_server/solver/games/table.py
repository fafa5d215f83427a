"""A hash table of what a search has learned. When full it forgets, which costs only time."""

import numpy as np

from ..jit import Ints, kernel, step

FIRST_ROWS = 1 << 12
MOST_ROWS = 1 << 21
_BUCKET = 4


@step
def scrambled(value: int) -> int:
    """A one-to-one mix of 64 bits."""
    value = (value ^ (value >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    value = (value ^ (value >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return value ^ (value >> 32 & 0xFFFFFFFF)


@step
def recall(table: Ints, key: int) -> int:
    """The bits noted under `key`, if any."""
    bucket = key & len(table) - _BUCKET
    bits = 0
    for way in range(_BUCKET):
        bits |= table[bucket + way, 1] if table[bucket + way, 0] == key else 0
    return bits


@step
def note(table: Ints, key: int, bits: int) -> None:
    """Add to the bits under `key`."""
    bucket = key & len(table) - _BUCKET
    for way in range(_BUCKET):
        if table[bucket + way, 0] == key or not table[bucket + way, 1]:
            table[bucket + way, 0] = key
            table[bucket + way, 1] |= bits
            return
    row = key & len(table) - 1
    table[row, 0], table[row, 1] = key, bits


@kernel
def _copy(old: Ints, new: Ints) -> None:
    for row in range(len(old)):
        if old[row, 1]:
            note(new, old[row, 0], old[row, 1])


def empty_table() -> Ints:
    return np.zeros((FIRST_ROWS, 2), np.int64)


def with_room(table: Ints, entries: int) -> Ints:
    """The same table, or a larger copy if it is too small for so many entries."""
    rows = len(table)
    while rows < min(2 * entries, MOST_ROWS):
        rows = min(4 * rows, MOST_ROWS)
    if rows == len(table):
        return table
    larger = np.zeros((rows, 2), np.int64)
    _copy(table, larger)
    return larger


_copy(empty_table(), empty_table())
