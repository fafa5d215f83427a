"""Games played by the Python rules, with what a client is told and should work out at each step."""

import json
from pathlib import Path
from random import Random

from samedeal_protocol.games import GAMES, UNDO
from samedeal_protocol.secrecy import turned, visible_decks
from samedeal_protocol.shuffle import seeded_shoe

WALKS = Path(__file__).parent.parent / "data" / "walks.jsonl"


def record(game, shoe, choose):
    board = GAMES[game].start(shoe)
    played = {"game": game, "decks": visible_decks(shoe, board), "steps": []}
    while move := choose(board):
        before, board = board, board.play(move)
        played["steps"].append(
            {
                "legal": sorted(before.legal_moves()),
                "move": move,
                "turned": turned(shoe, board.seen & ~before.seen),
                "after": {
                    "deal": board.deal,
                    "cards": board.cards,
                    "won": board.won,
                    "piles": board.piles(),
                },
            }
        )
    return played


def random_game(game, seed, length=250):
    """Long enough for several Golf deals; in Canfield, a fifth of the moves are undos."""
    random = Random(seed)
    moves = iter(range(length))

    def choose(board):
        if next(moves, None) is None or board.won:
            return None
        legal = board.legal_moves()
        if getattr(board, "previous", None) and (not legal or random.random() < 0.2):
            return UNDO
        return random.choice(legal[:-1] * 4 + legal)

    return record(game, seeded_shoe(f"predictor {seed}"), choose)


def reference_game(walk):
    """These reach what chance seldom does: wins, cleared deals, empty and very long columns."""
    game, *deck = walk["deal"].split()
    moves = iter(walk["moves"])
    return record(game, lambda deal: deck, lambda board: next(moves, None))


def games():
    walks = [json.loads(line) for line in WALKS.read_text().splitlines()]
    chance = [random_game(game, seed) for game in GAMES for seed in range(15)]
    return chance + [reference_game(walk) for walk in walks]
