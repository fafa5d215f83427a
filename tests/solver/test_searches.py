"""The kernels against the rules, a brute-force search, and other solvers' answers."""

from collections import Counter
from random import Random

import pytest

from samedeal_protocol.games import GAMES, TURN
from samedeal_protocol.shuffle import shuffle
from samedeal_server.solver.budget import Budget
from samedeal_server.solver.games import SEARCHES, canfield, table
from samedeal_server.solver.search import Finding, Search

from .brute_force import can_be_won, canfield_ending, most_cards, wander
from .samples import AMPLE_MS, CANFIELD, GOLF, HARD, WINNABLE, after


def solve(game, board):
    return SEARCHES[game](board.deck).solve(board, Budget(AMPLE_MS))


def test_every_game_has_a_search():
    assert SEARCHES.keys() == GAMES.keys()


def test_golf_scores_match_black_hole_solver_and_the_line_ends_the_deal():
    for deck, best in GOLF:
        finding = solve("golf", after("golf", deck))
        end = after("golf", deck, finding.moves)
        assert (finding.best, end.cards, end.deal, len(end.pile)) == (best, best, 2, 1)
        assert finding.verdict == ("winnable" if best == 35 else "unwinnable")


def test_golf_matches_brute_force_in_the_middle_of_a_deal():
    random = Random(1)
    for number in range(100):
        board = wander(after("golf", shuffle("middle", number)), random.randint(18, 34), random)
        assert solve("golf", board).best == most_cards(board)


def test_canfield_verdicts_match_the_labels():
    for deck, label in CANFIELD:
        finding = solve("canfield", after("canfield", deck))
        assert finding.verdict == label
        assert after("canfield", deck, finding.moves).won == (label == "winnable")


def test_canfield_matches_brute_force_on_small_positions(monkeypatch):
    random, kinds = Random(2), Counter()
    for _ in range(1000):
        board = canfield_ending(random)
        winnable = can_be_won(board)
        # The first try would settle most of these. Without it, the relaxed game and restarts work.
        for first_nodes in (10_000, 0):
            monkeypatch.setattr(canfield, "FIRST_NODES", first_nodes)
            assert solve("canfield", board).verdict == ("winnable" if winnable else "unwinnable")
        kinds[winnable, board.reserve > 0] += 1
    assert len(kinds) == 4
    assert min(kinds.values()) > 20


def test_no_position_on_a_winning_line_is_called_lost_whatever_was_searched_before():
    random = Random(3)
    for deck in WINNABLE[:10]:
        board, search = after("canfield", deck), SEARCHES["canfield"](deck)
        for move in solve("canfield", board).moves[:100]:
            board = board.play(move)
            if move != TURN:
                search.solve(wander(board, 5, random), Budget(1))
                assert search.solve(board, Budget(20)).verdict != "unwinnable"


def test_a_table_that_keeps_forgetting_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", table.FIRST_ROWS)
    for deck, label in CANFIELD:
        finding = SEARCHES["canfield"](deck).solve(after("canfield", deck), Budget(30))
        assert finding.verdict in (label, "unknown")


@pytest.mark.parametrize("deck", WINNABLE[:4])
def test_taking_only_the_first_move_of_each_fresh_line_wins(deck):
    board = after("canfield", deck)
    for _ in range(2000):
        if not board.won:
            board = board.play(solve("canfield", board).moves[0])
    assert board.won


@pytest.mark.parametrize(("game", "limit_ms"), [("golf", 0), ("canfield", 0), ("canfield", 20)])
def test_a_spent_budget_is_unknown(game, limit_ms):
    finding = SEARCHES[game](HARD).solve(after(game, HARD), Budget(limit_ms))
    assert finding == Finding("unknown", [], None)


def test_a_line_that_does_not_win_is_never_returned():
    class Boastful(Search):
        def find(self, board, budget):
            return Finding("winnable", [TURN])

    with pytest.raises(RuntimeError, match="does not end as it claims"):
        Boastful(HARD).solve(after("canfield", HARD), Budget(AMPLE_MS))
