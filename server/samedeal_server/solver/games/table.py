"""A hash table of what a search has learned. When full it forgets, which costs only time.

A row is a 64-bit key and some bits. A bucket of rows is one line of the processor's cache.
"""

import numpy as np

from ..intrinsics import prefetch
from ..jit import Ints, kernel, step

FIRST_ROWS = 1 << 12
MOST_ROWS = 1 << 21
_BUCKET = 4
_ROW_BYTES = 16


@step
def scrambled(value: int) -> int:
    """A one-to-one mix of 64 bits."""
    value = (value ^ (value >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    value = (value ^ (value >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return value ^ (value >> 32 & 0xFFFFFFFF)


@step
def _bucket(table: Ints, key: int) -> int:
    return key & (len(table) - _BUCKET)


@step
def expect(table: Ints, key: int) -> None:
    """Start fetching a key's bucket, so that several fetches from memory overlap."""
    prefetch(table.ctypes.data + _bucket(table, key) * _ROW_BYTES)


@step
def recall(table: Ints, key: int) -> int:
    """The bits noted under `key`, if any."""
    bucket, bits = _bucket(table, key), 0
    for way in range(_BUCKET):
        bits |= table[bucket + way, 1] * (table[bucket + way, 0] == key)
    return bits


@step
def note(table: Ints, key: int, bits: int) -> None:
    """Add to the bits under `key`."""
    bucket = _bucket(table, key)
    for row in range(bucket, bucket + _BUCKET):
        if table[row, 0] == key or not table[row, 1]:
            table[row, 0] = key
            table[row, 1] |= bits
            return
    row = bucket + key % _BUCKET
    table[row, 0], table[row, 1] = key, bits


@kernel
def _copy(old: Ints, new: Ints) -> None:
    for row in range(len(old)):
        if old[row, 1]:
            note(new, old[row, 0], old[row, 1])


def empty_table(rows: int = FIRST_ROWS) -> Ints:
    padded = np.zeros((rows + _BUCKET, 2), np.int64)
    aligned = -padded.ctypes.data // _ROW_BYTES % _BUCKET
    return padded[aligned : aligned + rows]


def with_room(table: Ints, entries: int) -> Ints:
    """The same table, or a larger copy if it is too small for so many entries.

    Waiting for memory is most of a search's time, so a crowded table beats a roomy one.
    """
    rows = len(table)
    while rows < min(entries, MOST_ROWS):
        rows = min(4 * rows, MOST_ROWS)
    if rows == len(table):
        return table
    larger = empty_table(rows)
    _copy(table, larger)
    return larger


# Compile now, rather than in the middle of the first long search.
_copy(empty_table(), empty_table())
