"""Cards, written rank then suit: ``TH`` is the ten of hearts."""

from collections.abc import Sequence
from typing import TypeAlias

Card: TypeAlias = str
Deck: TypeAlias = Sequence[Card]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CARDS: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
DECK_SIZE = len(CARDS)

UNSEEN: Card = "??"
"""Stands in a deck for a card that its holder has not been shown."""


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def ranks_above(card: Card, other: Card) -> int:
    """Count the steps up from `other` to `card`. Ranks wrap, so an Ace is one above a King."""
    return (RANKS.index(card[0]) - RANKS.index(other[0])) % len(RANKS)


def deal_line(game: str, deck: Deck) -> str:
    return " ".join((game, *deck))
