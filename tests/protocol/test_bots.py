from itertools import pairwise, product
from random import Random
from statistics import mean

import pytest

from samedeal_protocol.bots import BOTS, ghost_moves
from samedeal_protocol.cards import UNSEEN
from samedeal_protocol.games import GAMES, TURN, UNDO
from samedeal_protocol.games.canfield import CANFIELD
from samedeal_protocol.games.golf import GOLF
from samedeal_protocol.secrecy import visible_decks
from samedeal_protocol.shuffle import seeded_shoe

LEVELS = ["easy", "medium", "hard"]
every_bot = pytest.mark.parametrize(("name", "level"), list(product(GAMES, LEVELS)))


def race(game, level, seed, limit_ms=None):
    shoe = seeded_shoe(str(seed))
    timed = list(ghost_moves(game, shoe, level, limit_ms or game.race_s * 1000, Random(seed)))
    return timed, game.fold(shoe, [move for _, move in timed])


def reshuffled(shoe, board, rng):
    """A shoe that agrees with `shoe` on the cards that `board` has shown, and on no others."""
    decks = visible_decks(shoe, board)
    for number, deck in enumerate(decks, 1):
        hidden = [slot for slot, card in enumerate(deck) if card == UNSEEN]
        for slot, other in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            deck[slot] = shoe(number)[other]
    return lambda number: decks[number - 1] if number <= len(decks) else shoe(number + 1)


def test_every_game_has_a_bot():
    assert BOTS.keys() == GAMES.keys()


@every_bot
def test_moves_are_legal_in_time_and_at_a_human_pace(name, level):
    for seed in range(5):
        timed, _ = race(GAMES[name], level, seed, limit_ms=60_000)
        times = [0, *(time_ms for time_ms, _ in timed)]
        pauses = [later - earlier for earlier, later in pairwise(times)]
        assert times[-1] < 60_000
        assert min(pauses) >= 200
        assert 400 < mean(pauses) < 3000


@every_bot
def test_moves_do_not_depend_on_unseen_cards(name, level):
    game = GAMES[name]
    for seed, made in product(range(6), [0, 3, 8, 20, 45]):
        shoe = seeded_shoe(str(seed))
        timed, _ = race(game, level, seed)
        board = game.fold(shoe, [move for _, move in timed[:made]])
        other = reshuffled(shoe, board, Random(made))
        again = ghost_moves(game, other, level, game.race_s * 1000, Random(seed))
        assert [step for step, _ in zip(again, range(made + 1), strict=False)] == timed[: made + 1]


def test_each_golf_level_clearly_outscores_the_one_below():
    easy, medium, hard = ([race(GOLF, lv, seed)[1] for seed in range(20)] for lv in LEVELS)
    for weaker, stronger in ((easy, medium), (medium, hard)):
        assert mean(b.cards for b in stronger) > 1.3 * mean(b.cards for b in weaker)


def test_each_canfield_level_wins_clearly_more_than_the_one_below():
    easy, medium, hard = (sum(race(CANFIELD, lv, s)[1].won for s in range(60)) for lv in LEVELS)
    assert 0 < 1.3 * easy < medium < hard / 1.3


@pytest.mark.parametrize("level", LEVELS)
def test_a_canfield_bot_gives_up_where_it_is_stuck_however_long_the_clock(level):
    endings = [race(CANFIELD, level, seed, limit_ms=10**12) for seed in range(10)]
    lost = [timed for timed, board in endings if not board.won]
    assert lost
    for timed in lost:
        assert timed[-1][0] < 60 * 60_000
        assert timed[-1][1] != UNDO
    if level == "easy":
        assert all(move == TURN for timed in lost for _, move in timed[-3:])
