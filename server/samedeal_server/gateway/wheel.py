"""Flushes sockets when their events can wait no longer, with one timer for each 10 ms."""

import asyncio
from time import monotonic
from typing import Protocol

SLOT_MS = 10
NEVER = 2**62


class Flushable(Protocol):
    due_slot: int

    def flush(self) -> None: ...


class Wheel:
    def __init__(self) -> None:
        self._slots: dict[int, list[Flushable]] = {}

    def flush_within(self, socket: Flushable, within_ms: int) -> None:
        slot = int(monotonic() * 1000 + within_ms) // SLOT_MS
        if slot >= socket.due_slot:
            return
        socket.due_slot = slot
        if sockets := self._slots.get(slot):
            sockets.append(socket)
        else:
            self._slots[slot] = [socket]
            delay_s = slot * SLOT_MS / 1000 - monotonic()
            asyncio.get_running_loop().call_later(delay_s, self._turn, slot)

    def _turn(self, slot: int) -> None:
        for socket in self._slots.pop(slot):
            # A socket that has flushed since then is due later, or not at all.
            if socket.due_slot == slot:
                socket.flush()
