"""Events on their way to one connection. Those that can wait do, to share a frame.

A `due` is a time on `time.monotonic`, since it concerns the link and not the game. Outlets
share a timer when their dues are equal.
"""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import inf
from time import monotonic


class Outlet(ABC):
    __slots__ = ("_wheel", "due", "pending")

    def __init__(self, wheel: Wheel) -> None:
        self._wheel = wheel
        self.pending = b""
        self.due = inf

    def send(self, encoded: bytes, due: float = 0) -> None:
        """Even what is due at once waits for the end of the loop's turn."""
        self.pending += encoded
        if due < self.due:
            self.due, waiting = self._wheel[due]
            waiting.append(self)

    @abstractmethod
    def flush(self) -> None:
        """Write what is `pending` as one frame, and be due never."""

    @abstractmethod
    def charge(self, messages: int) -> None:
        """Count costly work against the connection's rate."""

    @abstractmethod
    def restart(self) -> None:
        """Close, asking the client to come straight back."""


def broadcast(outlets: Iterable[Outlet], encoded: bytes, due: float, but: Outlet | None) -> None:
    # `send` without the call, which in a large room is most of the work.
    for outlet in outlets:
        if outlet is not but:
            outlet.pending += encoded
            if due < outlet.due:
                outlet.due, waiting = outlet._wheel[due]
                waiting.append(outlet)


class Wheel(dict[float, tuple[float, list[Outlet]]]):
    """Flushes outlets when they are due. It holds each due, told by identity, and its outlets."""

    def __missing__(self, due: float) -> tuple[float, list[Outlet]]:
        asyncio.get_running_loop().call_later(due - monotonic(), self._flush, due)
        return self.setdefault(due, (due, []))

    def flush_before(self, time: float) -> None:
        for due in sorted([due for due in self if due < time]):
            self._flush(due)

    def _flush(self, due: float) -> None:
        due, outlets = self.pop(due, (due, ()))
        for outlet in outlets:
            # One that has flushed since then is due later, or not at all.
            if outlet.due is due:
                outlet.flush()
