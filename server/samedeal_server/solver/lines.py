"""The lines last given out. Whoever follows a hint gets the same line's next move, at once."""

from samedeal_protocol.cards import Deck
from samedeal_protocol.games import Move

from .jobs import Solution, SolveJob

KEPT_DEALS = 256


class KnownLines:
    def __init__(self) -> None:
        self._latest: dict[tuple[str, Deck], tuple[tuple[Move, ...], Solution]] = {}

    def remember(self, job: SolveJob, solution: Solution) -> None:
        self._latest.pop((job.game, job.deck), None)
        self._latest[job.game, job.deck] = (job.moves, solution)
        if len(self._latest) > KEPT_DEALS:
            del self._latest[next(iter(self._latest))]

    def rest(self, job: SolveJob) -> Solution | None:
        """What is left of a known line, if the job's moves stop part of the way along it."""
        if not (known := self._latest.get((job.game, job.deck))):
            return None
        before, solution = known
        line, played = (*before, *solution.moves), len(job.moves)
        if len(before) < played < len(line) and line[:played] == job.moves:
            return solution._replace(moves=list(line[played:]), cpu_ms=0.0)
        return None
