"""What players ask of the solver: hints, reviews, and proof of a typed seed."""

import json

from samedeal_protocol.documents import Analysis
from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Hint
from samedeal_protocol.games import Game
from samedeal_protocol.shuffle import shuffle

from ..solver import SolverPool
from ..tasks import paced
from .context import Context
from .run import Run

HINT_BUDGET_MS = 1_000
REVIEW_BUDGET_MS = 1_200
SEED_BUDGET_MS = 2_000


class Analyst:
    def __init__(self, context: Context, solver: SolverPool | None) -> None:
        self._store = context.store
        self._pool = solver

    @property
    def notice(self) -> str | None:
        if self._pool and not self._pool.ready.is_set():
            return "The solver is warming up. On a first start it compiles, for up to a minute."
        return None

    async def require_winnable(self, game: Game, seed: str) -> None:
        deck = shuffle(seed, 1)
        solution = await self._solver.solve(game.name, deck, budget_ms=SEED_BUDGET_MS)
        if solution.verdict != "winnable":
            why = "cannot be won" if solution.verdict == "unwinnable" else "was not proved winnable"
            raise Rejected("unwinnable_seed", f"That seed's deal {why}. Try another.")

    async def hint(self, run: Run) -> Hint:
        if run.spec.mode != "practice":
            raise Rejected("wrong_phase", "Hints are for practice only.")
        seq, board = run.head.seq, run.head.board
        first = 0
        async for earlier in paced(run.boards(), every=250):
            if earlier.deal == board.deal:
                break
            first += 1
        verdict, line, best, _ = await self._solver.solve(
            run.spec.game, board.deck, run.moves[first:seq], budget_ms=HINT_BUDGET_MS
        )
        move = line[0] if line else None
        return {"type": "hint", "seq": seq, "verdict": verdict, "move": move, "best": best}

    async def saved_review(self, run_id: str) -> Analysis | None:
        saved = await self._store.runs.review(run_id)
        return json.loads(saved) if saved else None

    async def review(self, run: Run) -> Analysis:
        decks = [run.shoe(deal + 1) for deal in range(run.head.board.deal)]
        analysis = await self._solver.review(
            run.spec.game, decks, run.moves, budget_ms=REVIEW_BUDGET_MS
        )
        # An answer cut short by its budget may come out better on a quieter day.
        if analysis["outcome"] != "unknown" and None not in analysis["best"]:
            await self._store.runs.review(run.spec.id, save=json.dumps(analysis))
        return analysis

    @property
    def _solver(self) -> SolverPool:
        if self._pool is None or self.notice:
            raise Rejected("busy", self.notice or "This server runs no solver.")
        return self._pool
