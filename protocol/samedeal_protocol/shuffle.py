"""The seeded shuffle. Any change needs a new `SHUFFLE` version, and so a new store format."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from hashlib import sha256
from itertools import count
from typing import TypeAlias

from .cards import CARDS, DECK_SIZE, Card, Deck

SHUFFLE = 1

Shoe: TypeAlias = Callable[[int], Deck]
"""Gives the deck of each deal of a run, counted from 1."""


@lru_cache(maxsize=4096)
def shuffle(seed: str, number: int) -> tuple[Card, ...]:
    """Return deal `number` of `seed`: Fisher-Yates from the last card down."""
    deck = list(CARDS)
    stream = _stream(seed, number)
    for last in range(DECK_SIZE - 1, 0, -1):
        choices = last + 1
        # Bytes past the largest multiple of `choices` would favour the low positions.
        fair = 256 - 256 % choices
        while (byte := next(stream)) >= fair:
            pass
        pick = byte % choices
        deck[last], deck[pick] = deck[pick], deck[last]
    return tuple(deck)


def seeded_shoe(seed: str) -> Shoe:
    return partial(shuffle, seed)


def seed_hash(seed: str) -> str:
    """Commit to a seed without giving it away."""
    return sha256(seed.encode()).hexdigest()


def _stream(seed: str, number: int) -> Iterator[int]:
    for block in count():
        yield from sha256(f"samedeal:{SHUFFLE}:{number}:{block}:{seed}".encode()).digest()
