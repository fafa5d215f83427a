"""An open-loop schedule: a move is sent when it is due, whatever became of the one before."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from time import monotonic

from .guest import Guest
from .racer import Racer, Tally

MOVE_MS = 500
"""The mean pause. Each is drawn evenly from half of this to one and a half times it."""
PING_MS = 5_000


def most_moves(seconds: float) -> int:
    """More than a player makes in that time, even at the shortest pauses."""
    return int(seconds * 2000 / MOVE_MS) + 2


class Schedule:
    def __init__(self, racers: Sequence[Racer], seconds: float) -> None:
        rng = Random(0)
        self._moves: defaultdict[int, list[Racer]] = defaultdict(list)
        self._pings: defaultdict[int, list[Guest]] = defaultdict(list)
        self._end_ms = int(seconds * 1000)
        for racer in racers:
            due_ms = rng.randrange(MOVE_MS)
            while due_ms < self._end_ms:
                self._moves[due_ms].append(racer)
                due_ms += int(MOVE_MS * (0.5 + rng.random()) + 0.5)
            self._pings[rng.randrange(PING_MS)].append(racer.guest)

    async def run(self, began: float, tally: Tally) -> None:
        for due_ms in range(self._end_ms):
            due = began + due_ms / 1000
            if due > monotonic():
                await asyncio.sleep(max(due - monotonic(), 0.001))
            elif due_ms % 4 == 0:
                # Catching up must not keep the answers unread.
                await asyncio.sleep(0)
            racers = self._moves[due_ms]
            for racer in racers:
                if not racer.guest.fault:
                    racer.move(due)
            if tally.since <= due < tally.until:
                tally.moves += len(racers)
                tally.lateness += [monotonic() - due] * len(racers)
            for guest in self._pings[due_ms % PING_MS]:
                if not guest.fault:
                    guest.write(guest.PING)
