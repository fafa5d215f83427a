"""True records of runs, as a server would publish them."""

from random import Random

from samedeal_protocol.bots import ghost_moves
from samedeal_protocol.cards import deal_line
from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seed_hash, seeded_shoe


def bot_record(name, seed="example"):
    game, shoe = GAMES[name], seeded_shoe(seed)
    limit_ms = game.race_s * 1000
    timed = list(ghost_moves(game, shoe, "hard", limit_ms, Random(0)))
    board = game.fold(shoe, [move for _, move in timed])
    return {
        "game": name,
        "seed": seed,
        "seed_hash": seed_hash(seed),
        "shuffle": 1,
        "limit_ms": limit_ms,
        "deals": [deal_line(name, shoe(number + 1)) for number in range(board.deal)],
        "moves": [move for _, move in timed],
        "times_ms": [time_ms for time_ms, _ in timed],
        "cards": board.cards,
        "score": game.score(board.cards, timed[-1][0]),
    }


def canfield_record(won):
    records = (bot_record("canfield", str(seed)) for seed in range(100))
    return next(record for record in records if (record["cards"] == 52) == won)
