"""The work and the output of ``samedeal solve``."""

import asyncio
import json
import sys
from collections import Counter, deque
from collections.abc import Sequence

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from samedeal_protocol.dealfile import Deal

from ..solver import Solution, SolverPool
from ..solver.pool import QUEUE_LIMIT

LONG_FILE = 20
"""The number of deals from which a terminal shows a progress bar."""
SLOW_START_S = 2


async def print_solutions(
    deals: Sequence[Deal], as_json: bool, budget_ms: int, workers: int
) -> None:
    verdicts: Counter[str] = Counter()
    started: deque[asyncio.Task[Solution]] = deque()
    async with SolverPool(workers) as pool:
        await _explain_slow_start(pool)
        try:
            with _progress(len(deals)) as progress:
                for index, deal in enumerate(progress.track(deals, description="Solving")):
                    # With the queue kept full, one hard deal leaves no other worker idle.
                    for _, game, deck in deals[
                        index + len(started) : index + QUEUE_LIMIT * workers
                    ]:
                        job = pool.solve(game, deck, budget_ms=budget_ms)
                        started.append(asyncio.create_task(job))
                    solution = await started.popleft()
                    print(_json(solution) if as_json else _sentence(deal, solution), flush=True)
                    verdicts[solution.verdict] += 1
        finally:
            for task in started:
                task.cancel()
            await asyncio.gather(*started, return_exceptions=True)
    if len(deals) > 1 and not as_json:
        print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


async def _explain_slow_start(pool: SolverPool) -> None:
    try:
        await asyncio.wait_for(pool.ready.wait(), SLOW_START_S)
    except TimeoutError:
        if sys.stderr.isatty():
            print("Compiling the solver, which only the first run does...", file=sys.stderr)


def _progress(deals: int) -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # Answers bound for the same terminal must go above the bar, and others to their file.
        redirect_stdout=sys.stdout.isatty(),
        disable=deals < LONG_FILE or not sys.stderr.isatty(),
    )


def _json(solution: Solution) -> str:
    fields = solution._asdict() | {"cpu_ms": round(solution.cpu_ms, 3)}
    if solution.best is None:
        del fields["best"]
    return json.dumps(fields)


def _sentence(deal: Deal, solution: Solution) -> str:
    text = f"Line {deal.line}: {deal.game}, {solution.verdict}"
    if solution.best is not None:
        text += f", best {solution.best} cards"
    if solution.moves:
        text += f", in {len(solution.moves)} moves: {' '.join(solution.moves)}"
    return text
