"""How long a search may go on."""

from collections.abc import Callable
from time import thread_time


class Budget:
    """CPU time of the calling thread, so that a busy machine changes no verdict.

    Searches work in slices of a few milliseconds, and ask `lasts` before each. `wanted` is the
    worker's chance to pause or cancel them there.
    """

    def __init__(self, limit_ms: float, wanted: Callable[[], bool] = lambda: True) -> None:
        self._limit_ms = limit_ms
        self._wanted = wanted
        self._began = thread_time()

    @property
    def spent_ms(self) -> float:
        return (thread_time() - self._began) * 1000

    def lasts(self) -> bool:
        return self._wanted() and self.spent_ms < self._limit_ms

    def share(self, limit_ms: float) -> "Budget":
        """A smaller budget that also ends when this one does."""
        return Budget(limit_ms, self.lasts)
