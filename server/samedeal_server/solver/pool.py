"""The pool: two bounded queues in front of worker processes that may die at any time."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from samedeal_protocol.cards import Deck
from samedeal_protocol.documents import Analysis
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Move
from samedeal_protocol.views import Verdict

from .jobs import LANES, Job, Lane, ReviewJob, Solution, SolveJob
from .lines import KnownLines
from .process import WorkerDied, WorkerProcess

PROOF_BUDGET_MS = 250
QUEUE_LIMIT = 64
"""Waiting jobs in each lane, for each worker."""
ATTEMPTS = 2
"""A job that outlives this many workers may be what kills them, and is answered as unknown."""
RESTART_DELAY_S = 1.0

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Ticket:
    job: Job
    answer: asyncio.Future[Any]


class _Queue:
    """First in, first out. Unlike asyncio's, it gives a cancelled job's place back at once."""

    def __init__(self) -> None:
        self.tickets: list[_Ticket] = []
        self._filled = asyncio.Event()

    def add(self, ticket: _Ticket) -> None:
        self.tickets.append(ticket)
        self._filled.set()

    def discard(self, ticket: _Ticket) -> None:
        if ticket in self.tickets:
            self.tickets.remove(ticket)

    async def take(self) -> _Ticket:
        while not self.tickets:
            self._filled.clear()
            await self._filled.wait()
        return self.tickets.pop(0)


class SolverPool:
    """Use it with ``async with``. Cancelling a call cancels its job, queued or running."""

    def __init__(self, workers: int = 1) -> None:
        self.ready = asyncio.Event()
        """Set once a worker has its kernels. Jobs sent earlier wait."""
        self._size = workers
        self._queues = {lane: _Queue() for lane in LANES}
        self._workers: list[WorkerProcess] = []
        self._keepers: list[asyncio.Task[None]] = []
        self._lines = KnownLines()

    async def __aenter__(self) -> Self:
        self._keepers = [asyncio.create_task(self._keep_worker()) for _ in range(self._size)]
        return self

    async def __aexit__(self, *_: object) -> None:
        keepers, self._keepers = self._keepers, []
        for keeper in keepers:
            keeper.cancel()
        await asyncio.gather(*keepers, return_exceptions=True)
        self._refuse_queued(_stopped())

    @property
    def pids(self) -> list[int]:
        return [worker.pid for worker in self._workers]

    @property
    def queued(self) -> int:
        return sum(len(queue.tickets) for queue in self._queues.values())

    async def prove(self, game: str, deck: Deck) -> Verdict:
        """Decide whether a deal may be offered. This goes ahead of all analysis."""
        job = SolveJob(game, tuple(deck), (), PROOF_BUDGET_MS)
        return (await self._solution("dealing", job)).verdict

    async def solve(
        self, game: str, deck: Deck, moves: Sequence[Move] = (), *, budget_ms: int
    ) -> Solution:
        """Search on from the position after `moves`, which all belong to this one deal."""
        job = SolveJob(game, tuple(deck), tuple(moves), budget_ms)
        solution = self._lines.rest(job) or await self._solution("analysis", job)
        self._lines.remember(job, solution)
        return solution

    async def review(
        self, game: str, decks: Sequence[Deck], moves: Sequence[Move], *, budget_ms: int
    ) -> Analysis:
        """Analyse a whole run."""
        job = ReviewJob(game, tuple(decks), tuple(moves), budget_ms)
        analysis: Analysis | None = await self._ask("analysis", job)
        return analysis or job.undecided()

    async def _solution(self, lane: Lane, job: SolveJob) -> Solution:
        return await self._ask(lane, job) or Solution("unknown", [], None, 0.0)

    async def _ask(self, lane: Lane, job: Job) -> Any:
        """Return a worker's answer, or None if every worker that took the job died."""
        queue = self._queues[lane]
        if len(queue.tickets) >= QUEUE_LIMIT * self._size:
            raise Rejected("busy", "The solver has too much to do. Try again in a moment.")
        for _ in range(ATTEMPTS):
            if not self._keepers:
                raise _stopped()
            ticket = _Ticket(job, asyncio.get_running_loop().create_future())
            queue.add(ticket)
            try:
                return await ticket.answer
            except WorkerDied:
                continue
            finally:
                queue.discard(ticket)
        return None

    async def _keep_worker(self) -> None:
        failed_starts = 0
        while True:
            failed_starts += 1
            try:
                async with WorkerProcess() as worker:
                    self._workers.append(worker)
                    try:
                        await worker.started()
                        failed_starts = 0
                        self.ready.set()
                        await self._employ(worker)
                    finally:
                        self._workers.remove(worker)
            except* (WorkerDied, OSError) as errors:
                log.warning(
                    "solver stopped; starting another", extra={"cause": errors.exceptions[0]}
                )
            if failed_starts >= ATTEMPTS:
                if not self._workers:
                    self._refuse_queued(Rejected("internal", "The solver could not start."))
                await asyncio.sleep(RESTART_DELAY_S)

    async def _employ(self, worker: WorkerProcess) -> None:
        async def feed(lane: Lane) -> None:
            while True:
                ticket = await self._queues[lane].take()
                await worker.run(lane, ticket.job, ticket.answer)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(worker.listen())
            for lane in LANES:
                tasks.create_task(feed(lane))

    def _refuse_queued(self, error: Rejected) -> None:
        for queue in self._queues.values():
            for ticket in queue.tickets:
                if not ticket.answer.done():
                    ticket.answer.set_exception(error)


def _stopped() -> Rejected:
    return Rejected("busy", "The solver has stopped.")
