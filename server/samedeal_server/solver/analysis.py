"""A worker's answers to jobs. No line leaves here until the rules have replayed it."""

from samedeal_protocol.cards import Deck
from samedeal_protocol.documents import Analysis
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import game_named

from .budget import Budget
from .games import SEARCHES
from .jobs import Job, ReviewJob, Solution, SolveJob
from .review import review_line


def answer(job: Job, budget: Budget) -> Solution | Analysis:
    return solve(job, budget) if isinstance(job, SolveJob) else review(job, budget)


def solve(job: SolveJob, budget: Budget) -> Solution:
    game = game_named(job.game)
    board = game.fold(lambda number: job.deck, job.moves)
    if board.deal > 1:
        raise Rejected("stale", "That deal is already over.")
    verdict, moves, best = SEARCHES[game.name](job.deck).solve(board, budget)
    return Solution(verdict, moves, best, budget.spent_ms)


def review(job: ReviewJob, budget: Budget) -> Analysis:
    game = game_named(job.game)
    if game.proved_deals:
        deck = job.decks[0]
        return review_line(SEARCHES[game.name](deck), game.start(lambda _: deck), job.moves, budget)

    def best(deck: Deck) -> int | None:
        return solve(SolveJob(job.game, deck, (), job.budget_ms), budget).best

    return Analysis(outcome=None, mistake=None, best=[best(deck) for deck in job.decks])
