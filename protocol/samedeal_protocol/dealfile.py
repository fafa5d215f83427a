"""Deal files as people type them: a deal a line, with the game's name and then its 52 cards."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TextIO

from .cards import CARDS, DECK_SIZE, Card
from .errors import Rejected
from .games import game_named

MAX_LINE_CHARS = 10_000

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
# Besides separators: spreadsheets add quotes, phones add a selector that makes a suit an emoji,
# and files joined end to end have a byte-order mark in the middle.
_WORD = re.compile("[^\\s,;\"'\ufe0e\ufe0f\ufeff\u200b]+")
_SPELLINGS = {spelling: card for card in CARDS for spelling in (card, card.replace("T", "10"))}


class Deal(NamedTuple):
    line: int
    game: str
    deck: tuple[Card, ...]


def read_deals(file: TextIO) -> Iterator[Deal]:
    """Yield each deal in turn. The first fault raises `Rejected`, with its line's number."""
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARS + 1), ""), start=1):
        try:
            if words := _words(line):
                yield Deal(number, _game(words[0]), _deck(words[1:]))
        except Rejected as error:
            raise Rejected(error.code, f"Line {number}: {error}") from None


def _words(line: str) -> list[str]:
    if len(line) > MAX_LINE_CHARS:
        raise Rejected("too_large", f"A line can have at most {MAX_LINE_CHARS:,} characters.")
    text = unicodedata.normalize("NFKC", line).partition("#")[0]
    if "\ufffd" in text or "\0" in text:
        raise Rejected("malformed", "This is not UTF-8 text. Save the file as UTF-8.")
    return _WORD.findall(text)


def _game(word: str) -> str:
    if _card(word):
        raise Rejected("malformed", f"The game's name must come before the first card, {word}.")
    return game_named(word.removesuffix(":")).name


def _card(word: str) -> Card | None:
    return _SPELLINGS.get(word.upper().translate(_SUIT_LETTERS))


def _deck(words: list[str]) -> tuple[Card, ...]:
    places: dict[Card, int] = {}
    for place, word in enumerate(words, start=1):
        if not (card := _card(word)):
            problem = f"Card {place}, {word[:20]!r}, is not a rank and a suit such as TH or 10♥."
            raise Rejected("malformed", problem)
        places.setdefault(card, place)
    faults = [
        f"{card} is both card {places[card]} and card {place}"
        for place, word in enumerate(words, start=1)
        if (card := _card(word)) and places[card] != place
    ][:1]
    if len(words) != DECK_SIZE:
        faults.insert(0, f"A deal has {DECK_SIZE} cards, not {len(words)}")
    if missing := [card for card in CARDS if card not in places]:
        named = ", ".join(missing[:5]) + (f" and {len(missing) - 5} more" if missing[5:] else "")
        faults.append(f"{named} {'are' if missing[1:] else 'is'} missing")
    if faults:
        raise Rejected("malformed", "; ".join(faults) + ".")
    return tuple(places)
