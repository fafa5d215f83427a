"""Events on their way to one connection. Those that can wait do, to share a frame.

A `due` is a time on `time.monotonic`, since it concerns the link and not the game.
"""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import inf
from time import monotonic

_SLOTS_A_SECOND = 200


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
            self._wheel.flush_by(self, due)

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
                outlet._wheel.flush_by(outlet, due)


class Wheel:
    """Flushes outlets when they are due, with one timer for each few milliseconds."""

    def __init__(self) -> None:
        self._slots: dict[int, tuple[float, list[Outlet]]] = {}

    def flush_by(self, outlet: Outlet, due: float) -> None:
        index = int(due * _SLOTS_A_SECOND)
        if not (slot := self._slots.get(index)):
            slot = self._slots[index] = index / _SLOTS_A_SECOND, []
            asyncio.get_running_loop().call_later(slot[0] - monotonic(), self._turn, index)
        outlet.due, outlets = slot
        outlets.append(outlet)

    def _turn(self, index: int) -> None:
        due, outlets = self._slots.pop(index)
        for outlet in outlets:
            # One that has flushed since then is due later, or not at all.
            if outlet.due is due:
                outlet.flush()
