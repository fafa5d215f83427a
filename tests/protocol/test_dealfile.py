"""Deal files as people type them."""

from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import CARDS, deal_line
from samedeal_protocol.dealfile import MAX_LINE_CHARS, Deal, read_deals
from samedeal_protocol.errors import Rejected

LINE = deal_line("golf", CARDS)
CARD_TEXT = " ".join(CARDS)


def read(text):
    return list(read_deals(StringIO(text, newline=None)))


def with_suits(symbols):
    return "golf " + CARD_TEXT.translate(dict(zip(map(ord, "CDHS"), symbols, strict=True)))


@pytest.mark.parametrize(
    "typed",
    [
        LINE.lower(),
        LINE.upper(),
        LINE.replace("T", "10"),
        with_suits("♣♦♥♠"),
        with_suits("♧♢♡♤"),
        with_suits([suit + "\ufe0f" for suit in "♣♦♥♠"]),
        LINE.replace(" ", ","),
        LINE.replace(" ", ", ") + ",",
        LINE.replace(" ", ";"),
        LINE.replace(" ", "\t"),
        LINE.replace(" ", "\xa0"),
        '"' + LINE.replace(" ", '","') + '"',
        f"  Golf: {CARD_TEXT}  # my best",
        f"\ufeff{LINE}\r\n",
    ],
    ids=lambda typed: ascii(typed[:16]),
)
def test_every_way_of_typing_a_deal_gives_the_same_deck(typed):
    assert read(typed) == [Deal(1, "golf", CARDS)]


def test_blank_lines_and_comments_are_skipped_but_counted():
    deals = read(f"\ufeff# Sunday\r\n\r\n{LINE}\r\n,,,\rcanfield {CARD_TEXT}")
    assert [(deal.line, deal.game) for deal in deals] == [(3, "golf"), (5, "canfield")]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (LINE.replace(" 7H", ""), "A deal has 52 cards, not 51; 7H is missing."),
        (LINE.replace("AD", "ac"), "AC is both card 1 and card 2; AD is missing."),
        (LINE + " 10♥", "A deal has 52 cards, not 53; TH is both card 39 and card 53."),
        ("golf", "not 0; AC, AD, AH, AS, 2C and 47 more are missing."),
        (LINE.replace("AH", "1H"), "Card 3, '1H', is not a rank and a suit"),
        (LINE.replace("golf", "spider"), "Unknown game 'spider'"),
        (CARD_TEXT, "The game's name must come before the first card, AC."),
        (LINE.encode("utf-16").decode(errors="replace"), "not UTF-8"),
        ("x" * 2 * MAX_LINE_CHARS, "at most 10,000 characters"),
    ],
    ids=range(9),
)
def test_a_fault_names_its_line_and_its_card(typed, message):
    with pytest.raises(Rejected) as refusal:
        read(f"{LINE}\n\n{typed}\n")
    assert str(refusal.value).startswith("Line 3: ")
    assert message in str(refusal.value)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, len(LINE)), st.integers(0, 6), st.text(max_size=6))
def test_a_damaged_line_is_a_whole_deck_or_one_line_of_error(at, cut, noise):
    try:
        deals = read(LINE[:at] + noise + LINE[at + cut :])
    except Rejected as error:
        assert str(error).isprintable()
    else:
        assert all(sorted(deal.deck) == sorted(CARDS) for deal in deals)
