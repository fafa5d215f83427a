"""What holds in every position of every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import DECK_SIZE, UNSEEN
from samedeal_protocol.games import GAMES, UNDO
from samedeal_protocol.secrecy import KnownCards, turned, visible_decks
from samedeal_protocol.shuffle import seeded_shoe
from tests.protocol.positions import walk

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
quick = settings(derandomize=True, max_examples=30, deadline=None, database=None)
walks = given(shoe=st.text(max_size=8).map(seeded_shoe), choices=st.integers())


def face_up(board):
    """The positions that someone at the table can see, or saw on their way to the waste."""
    piles = board.piles()
    del piles["s"]
    if "r" in piles:
        piles["r"] = piles["r"][-1:]
    return {(board.deal - 1) * DECK_SIZE + slot for pile in piles.values() for slot in pile}


@every_game
@quick
@walks
def test_all_52_cards_are_always_accounted_for(game, shoe, choices):
    for _, _, board in walk(game, shoe, choices):
        piles = board.piles()
        assert sorted(slot for pile in piles.values() for slot in pile) == list(range(DECK_SIZE))
        assert board.outline() == tuple(len(piles[name]) for name in game.piles)


@quick
@walks
def test_undo_is_exact_to_any_depth(shoe, choices):
    history = []
    for before, move, board in walk(GAMES["canfield"], shoe, choices):
        if move == UNDO:
            assert board.piles() == history.pop().piles()
        else:
            history.append(before)
    while history:
        board, expected = board.play(UNDO), history.pop()
        assert board.piles() == expected.piles()
        assert board.legal_moves() == expected.legal_moves()
        assert board.cards == expected.cards


@every_game
@quick
@walks
def test_seen_holds_exactly_the_cards_that_were_ever_face_up(game, shoe, choices):
    shown = face_up(game.start(shoe))
    for before, _, board in walk(game, shoe, choices):
        shown |= face_up(board)
        if board.deal > before.deal and before.piles()["s"] and board.cards == before.cards:
            # The last flip ended the deal, so its card was on the table for no position.
            shown.add((before.deal - 1) * DECK_SIZE + before.piles()["s"][-1])
        assert board.seen == sum(1 << position for position in shown)
    cards = [card for deck in visible_decks(shoe, board) for card in deck]
    assert {position for position, card in enumerate(cards) if card != UNSEEN} == shown


@every_game
@quick
@walks
def test_the_seen_cards_are_enough_to_follow_the_game(game, shoe, choices):
    known = KnownCards(visible_decks(shoe, game.start(shoe)))
    followed = game.start(known)
    for before, move, board in walk(game, shoe, choices):
        known.learn(turned(shoe, board.seen & ~before.seen))
        followed = followed.play(move)
        assert followed.piles() == board.piles()
        assert followed.legal_moves() == board.legal_moves()
