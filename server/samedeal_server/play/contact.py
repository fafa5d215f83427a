"""Keeps the clock true to Redis, and knows how long Redis has been in reach."""

from time import monotonic

from .context import Context

STEADY_MS = 5_000
_PROBE_MS = 1_000
_RETRY_MS = 200


class Contact:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._since_at = 0
        self._probed_at = 0
        context.store.link.on_change.append(self._restart)

    @property
    def steady(self) -> bool:
        """Whether every other process has had time to store what an outage held back."""
        _, clock, _, store = self._context
        return not store.link.away and clock.now() - self._since_at >= STEADY_MS

    async def start(self) -> None:
        await self._probe()
        self._restart()
        self._context.tasks.repeat(_RETRY_MS, self._probe)

    async def _probe(self) -> None:
        _, clock, _, store = self._context
        if store.link.away or abs(clock.now() - self._probed_at) >= _PROBE_MS:
            sent = monotonic()
            redis_at = await store.probe()
            clock.follow(redis_at, sent, monotonic())
            self._probed_at = clock.now()
            if monotonic() - sent > _PROBE_MS / 1000:
                self._restart()

    def _restart(self) -> None:
        self._since_at = self._context.clock.now()
