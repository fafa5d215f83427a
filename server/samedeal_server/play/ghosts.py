"""Recorded runs, released by the clock. Each process that shows the room plays them for itself."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from ..clock import Alarm, Clock
from ..store.runs import StoredRun
from .run import Mark, Run

_GIVING_UP_MS = 30_000
"""A recording with no move left is over this long after its last."""


class Ghost:
    def __init__(
        self,
        clock: Clock,
        stored: StoredRun,
        on_move: Callable[[Mark], None],
        on_end: Callable[[], None],
    ) -> None:
        self._clock = clock
        self._on_move, self._on_end = on_move, on_end
        self._coming = deque(stored.moves)
        self._alarm: Alarm | None = None
        self._run = Run(stored.spec, stored.deadline_at)
        self.gave_up = False
        self.ended = False
        self._release()

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _release(self) -> None:
        run, coming = self._run, self._coming
        starts_at, before = run.spec.starts_at, run.head
        while coming and starts_at + coming[0].time_ms <= self._clock.now():
            run.apply(*coming.popleft())
        if run.head is not before:
            self._on_move(run.head)
        if coming:
            self._alarm = self._clock.at(starts_at + coming[0].time_ms, self._release)
            return
        last_at = starts_at + (run.times[-1] if run.times else 0)
        ends_at = last_at if run.head.board.won else last_at + _GIVING_UP_MS
        self.gave_up = ends_at < run.deadline_at
        self._alarm = self._clock.at(min(ends_at, run.deadline_at), self._end)

    def _end(self) -> None:
        self.ended = True
        self._on_end()
