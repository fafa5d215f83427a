from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

from samedeal_protocol import shuffle as module
from samedeal_protocol.cards import CARDS, DECK_SIZE
from samedeal_protocol.shuffle import SHUFFLE, seed_hash, seeded_shoe, shuffle

# Stored runs depend on these. A change to any of them needs a new version of the shuffle.
GOLDEN = {
    ("example", 1): (
        "QH 9H 7H 9D TC 4H KS AC 6D QS KD JS 5D 7S AH 5S 4S 5C 7D 2C 8S 9S JD 8H 2D 4C "
        "4D KH TS 6S 3H TD JC 5H QC QD 3D 3S KC 9C AD 6C 6H JH AS 2S 8D 2H 7C 8C TH 3C"
    ),
    ("example", 2): (
        "TS 3H KS KD 7S 2D AS KH 2S QH 6C 7D 5C 9S 8S 6D 4H 5D JD JC 7H 8C 3S 6H 9D 6S "
        "8H 2C QD TD 4D 9C 3C 7C AC TH 3D 5H QS AH 2H TC 9H JS 4S 4C 5S 8D QC KC AD JH"
    ),
    ("0123456789abcdef0123456789abcdef", 1): (
        "KS 3C TC 7D 9H 3S 8C KC KD 4S 7S 5D 9D 9S 8S 5S 6C QS AD 2H 3H 6H 2D JC TS AH "
        "6D KH QD JH 4D 3D AS 8H JD JS 2S QH 8D 5H 9C 7H 7C AC 4H 6S 2C TH 4C TD QC 5C"
    ),
    ("päivä ♠", 10): (
        "8D 2H JH QC 4C 6D 4H 4S 3D 2D 3S TH 7C AD 6S 2S QS 2C 5S 6H JD TC 8H AS 3H 8C "
        "AC KH KS 7D KD 8S QH 7H 9C QD 5C 3C 6C KC 9D TD 4D 5D TS JS AH 9H 7S 9S JC 5H"
    ),
}


@pytest.fixture(scope="module")
def decks():
    return [shuffle(f"seed {seed}", number) for seed in range(1000) for number in range(1, 11)]


def deviations(counts, cells):
    """How far a chi-squared statistic lies from its mean, in standard deviations."""
    assert len(counts) == cells
    expected = counts.total() / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return abs(statistic - cells) / sqrt(2 * cells)


@pytest.mark.parametrize(("seed", "number"), GOLDEN)
def test_known_seeds_give_their_decks(seed, number):
    assert SHUFFLE == 1
    assert " ".join(seeded_shoe(seed)(number)) == GOLDEN[seed, number]


def test_a_seeds_hash_is_its_sha256():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_decks_are_whole_and_all_different(decks):
    assert {frozenset(deck) for deck in decks} == {frozenset(CARDS)}
    assert len(set(decks)) == len(decks)


def test_every_card_is_as_likely_in_every_position(decks):
    counts = Counter(placed for deck in decks for placed in enumerate(deck))
    assert deviations(counts, DECK_SIZE**2) < 4


def test_every_card_is_as_likely_after_every_other(decks):
    counts = Counter(pair for deck in decks for pair in pairwise(deck))
    assert deviations(counts, DECK_SIZE * (DECK_SIZE - 1)) < 4


def test_no_value_of_a_byte_favours_a_card(monkeypatch):
    last_cards = Counter()
    for byte in range(256):
        # After the byte under test come zeros, which pick the first card if it is passed over.
        monkeypatch.setattr(module, "_stream", lambda *_, byte=byte: iter([byte] + [0] * 60))
        last_cards[shuffle.__wrapped__("any", 1)[-1]] += 1
    passed_over = 256 % DECK_SIZE
    last_cards[CARDS[0]] -= passed_over
    assert last_cards == dict.fromkeys(CARDS, 256 // DECK_SIZE)
