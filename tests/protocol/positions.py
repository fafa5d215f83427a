"""Boards for tests: stacked decks, and seeded walks through the rules."""

from random import Random

from samedeal_protocol.cards import CARDS, DECK_SIZE
from samedeal_protocol.games import UNDO


def stacked(cards_at):
    """A shoe whose every deck has the given card at each given slot, and the rest in order."""
    rest = (card for card in CARDS if card not in cards_at.values())
    deck = [cards_at.get(slot) or next(rest) for slot in range(DECK_SIZE)]
    assert sorted(deck) == sorted(CARDS)
    return lambda number: deck


def faces(board, pile):
    return [board.deck[slot] for slot in board.piles()[pile]]


def walk(game, shoe, choices, length=150):
    """Yield (board, move, next board) along random legal moves, with undos where they exist."""
    rng = Random(choices)
    board = game.start(shoe)
    for _ in range(length):
        moves = board.legal_moves()
        if getattr(board, "previous", None) and rng.random() < 0.15:
            moves = [UNDO]
        if not moves:
            return
        move = rng.choice(moves)
        before, board = board, board.play(move)
        yield before, move, board
