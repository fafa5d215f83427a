"""Flushes sockets when their events can wait no longer, with one timer for each 10 ms."""

import asyncio
from math import inf
from time import monotonic
from typing import Protocol

_SLOTS_A_SECOND = 100
NEVER = inf


class Flushable(Protocol):
    due: float

    def flush(self) -> None: ...


class Wheel:
    def __init__(self) -> None:
        self._slots: dict[float, list[Flushable]] = {}

    def flush_by(self, socket: Flushable, due: float) -> None:
        slot = socket.due = int(due * _SLOTS_A_SECOND) / _SLOTS_A_SECOND
        if sockets := self._slots.get(slot):
            sockets.append(socket)
        else:
            self._slots[slot] = [socket]
            asyncio.get_running_loop().call_later(slot - monotonic(), self._turn, slot)

    def _turn(self, slot: float) -> None:
        for socket in self._slots.pop(slot):
            # A socket that has flushed since then is due later, or not at all.
            if socket.due == slot:
                socket.flush()
