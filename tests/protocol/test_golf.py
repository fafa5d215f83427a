import pytest

from samedeal_protocol.cards import RANKS, SUITS
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import TURN, UNDO
from samedeal_protocol.games.golf import GOLF, STOCK
from tests.protocol.positions import stacked

EXPOSED = range(4, STOCK, 5)
LAST_FLIP = 51
ALL_FLIPS = [TURN] * 16


def exposing(cards, others):
    return stacked(dict(zip(EXPOSED, cards.split(), strict=True)) | others)


def test_the_deal_goes_on_after_the_last_flip_while_a_card_plays():
    shoe = exposing("8C 3C 3D 3H 3S 4C 4D", {LAST_FLIP: "7H", 3: "QC"})
    board = GOLF.fold(shoe, ALL_FLIPS)
    assert (board.deal, board.legal_moves()) == (1, ["1"])
    with pytest.raises(Rejected, match="stock is empty"):
        board.play(TURN)
    board = board.play("1")
    assert (board.deal, board.cards, board.outline()) == (2, 1, (5,) * 7 + (16, 1))


def test_a_last_flip_on_which_nothing_plays_starts_the_next_deal():
    shoe = exposing("8C 3C 3D 3H 3S 4C 4D", {LAST_FLIP: "JH"})
    assert GOLF.fold(shoe, ALL_FLIPS[1:]).deal == 1
    assert GOLF.fold(shoe, ALL_FLIPS).deal == 2


def test_clearing_the_columns_starts_the_next_deal_with_stock_to_spare():
    climb = [rank + suit for suit in SUITS for rank in RANKS]
    slots = [STOCK, *(exposed - depth for exposed in EXPOSED for depth in range(5))]
    shoe = stacked(dict(zip(slots, climb, strict=False)))
    board = GOLF.fold(shoe, sorted("1234567" * 5))
    assert (board.deal, board.cards) == (2, 35)


@pytest.mark.parametrize(("top", "plays"), [("AS", ["1", "3"]), ("KS", ["2", "4"])])
def test_king_and_ace_are_neighbours(top, plays):
    shoe = exposing("KC AC 2C QC 5C 6C 7C", {STOCK: top})
    assert GOLF.start(shoe).legal_moves() == [*plays, TURN]


def test_there_is_no_undo():
    with pytest.raises(Rejected, match="not a Golf move"):
        GOLF.fold(stacked({}), [TURN, UNDO])
