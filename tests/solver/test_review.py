"""Finding the move that lost a game."""

from random import Random

from samedeal_protocol.games import TURN, UNDO
from samedeal_server.solver.budget import Budget
from samedeal_server.solver.games import SEARCHES
from samedeal_server.solver.review import review_line
from samedeal_server.solver.search import Finding

from .brute_force import can_be_won, canfield_ending
from .samples import AMPLE_MS, HARD, UNWINNABLE, WINNABLE, after

Canfield = SEARCHES["canfield"]


def review(board, moves, search=Canfield, budget=None):
    return review_line(search(board.deck), board, moves, budget or Budget(AMPLE_MS))


def spoiled_games(count):
    """Yield a winnable position, random moves that lose it, and every board on the way."""
    random = Random(4)
    while count:
        boards, moves = [canfield_ending(random)], []
        while len(moves) < 20 and (legal := boards[-1].legal_moves()):
            moves.append(random.choice(legal))
            boards.append(boards[-1].play(moves[-1]))
        if can_be_won(boards[0]) and not can_be_won(boards[-1]):
            count -= 1
            yield boards, moves


def test_the_mistake_is_the_move_that_brute_force_blames_and_the_better_move_wins():
    for boards, moves in spoiled_games(15):
        analysis = review(boards[0], moves)
        mistake = analysis["mistake"]
        number = mistake["number"]
        assert (analysis["outcome"], mistake["exact"], mistake["lost_by"]) == ("lost", True, number)
        assert mistake["played"] == moves[number - 1]
        assert can_be_won(boards[number - 1].play(mistake["better"]))
        assert not can_be_won(boards[number])


def test_an_undone_mistake_does_not_count_but_its_moves_are_numbered():
    ((boards, moves),) = spoiled_games(1)
    undone = [*moves, *[UNDO] * len(moves)]
    assert review(boards[0], undone) == {"outcome": "winnable", "mistake": None, "best": []}
    first, again = review(boards[0], moves), review(boards[0], undone + moves)
    assert again["mistake"]["number"] == first["mistake"]["number"] + len(undone)


def test_positions_too_hard_to_call_make_the_mistake_inexact():
    boards, moves = next(
        (boards, moves)
        for boards, moves in spoiled_games(100)
        if can_be_won(boards[1]) and not can_be_won(boards[-2])
    )
    number = review(boards[0], moves)["mistake"]["number"]
    tries = []

    class Baffled(Canfield):
        def find(self, board, budget):
            tries.append(board)
            return (
                Finding("unknown", []) if board == boards[number] else super().find(board, budget)
            )

    mistake = review(boards[0], moves, Baffled, Budget(AMPLE_MS, lambda: len(tries) < 50))[
        "mistake"
    ]
    assert (mistake["number"], mistake["exact"], mistake["lost_by"]) == (number, False, number + 1)


def test_a_win_a_hopeless_deal_and_an_undecided_one_blame_no_move():
    opening = after("canfield", WINNABLE[0])
    line = Canfield(opening.deck).solve(opening, Budget(AMPLE_MS)).moves
    analyses = [
        review(opening, line),
        review(opening, line[:30]),
        review(after("canfield", UNWINNABLE[0]), [TURN] * 5),
        review(after("canfield", HARD), [TURN] * 5, budget=Budget(30)),
    ]
    assert [each["outcome"] for each in analyses] == ["won", "winnable", "lost", "unknown"]
    assert not any(each["mistake"] for each in analyses)
