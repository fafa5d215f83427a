import pytest

from samedeal_protocol.cards import RANKS
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import TURN, UNDO
from samedeal_protocol.games.canfield import BASE, CANFIELD
from samedeal_protocol.shuffle import seeded_shoe
from tests.protocol.positions import faces, stacked

RESERVE_TOP = 12
COLUMN_1, COLUMN_2 = 14, 15
SHOE = seeded_shoe("example")


@pytest.mark.parametrize("base", RANKS)
def test_a_black_king_goes_on_a_red_ace_whatever_the_base(base):
    shoe = stacked({BASE: base + "C", RESERVE_TOP: "KS", COLUMN_1: "AH", COLUMN_2: "AS"})
    assert faces(CANFIELD.fold(shoe, ["r1"]), "1") == ["AH", "KS"]
    with pytest.raises(Rejected, match="KS does not build on AS"):
        CANFIELD.fold(shoe, ["r2"])


@pytest.mark.parametrize("base", RANKS)
def test_a_foundation_wraps_from_king_to_ace_whatever_the_base(base):
    suit = [rank + "H" for rank in (RANKS * 2)[RANKS.index(base) :][:13]]
    shoe = stacked({BASE - step: card for step, card in enumerate(suit)})
    assert faces(CANFIELD.fold(shoe, ["rf"] * 12), "fH") == suit


@pytest.mark.parametrize("turns", range(15))
def test_turn_undo_turn_gives_the_same_cards_across_the_last_card_and_a_redeal(turns):
    before = CANFIELD.fold(SHOE, [TURN] * turns)
    after = before.play(TURN)
    assert after.play(UNDO).piles() == before.piles()
    assert after.play(UNDO).play(TURN).piles() == after.piles()


def test_one_undo_reverses_a_move_and_its_refill():
    shoe = stacked({BASE: "5C", COLUMN_1: "6C", RESERVE_TOP: "9D", RESERVE_TOP - 1: "2S"})
    start = CANFIELD.start(shoe)
    moved = start.play("1f")
    assert (faces(moved, "1"), faces(moved, "r")[-1]) == (["9D"], "2S")
    undone = moved.play(UNDO)
    assert undone.piles() == start.piles()
    assert faces(undone, "r")[-2:] == ["2S", "9D"]


def test_the_twelfth_turn_turns_one_card_and_the_thirteenth_redeals():
    boards = [CANFIELD.fold(SHOE, [TURN] * turns) for turns in range(14)]
    assert [len(board.piles()["w"]) for board in boards] == [*range(0, 34, 3), 34, 0]
    assert faces(boards[12], "w") == list(SHOE(1)[18:])
    assert boards[13].piles() == boards[0].piles()


@pytest.mark.parametrize("refused", ["wf", "w1", "11", "f1", "r5", "", "S", "rf1"])
def test_a_refused_move_adds_no_undo_step(refused):
    start = CANFIELD.start(stacked({BASE: "5C", RESERVE_TOP: "6C"}))
    moved = start.play("rf")
    with pytest.raises(Rejected) as refusal:
        moved.play(refused)
    assert refusal.value.code == "illegal_move"
    undone = moved.play(UNDO)
    assert undone.piles() == start.piles()
    with pytest.raises(Rejected, match="no move to undo"):
        undone.play(UNDO)


def test_every_win_ranks_above_every_other_result():
    best_first = [(52, 1), (52, CANFIELD.solo_s * 1000), (51, 0), (1, 0)]
    standings = [CANFIELD.standing(*result) for result in best_first]
    assert standings == sorted(set(standings))
    assert [CANFIELD.score(*result) for result in best_first] == [1, 86_400_000, None, None]
