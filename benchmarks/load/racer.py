"""A guest playing a script, who checks every answer and everything said about a rival."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from .guest import Event, Guest
from .script import Step


@dataclass
class Tally:
    """What the players saw of the moves that were due between two times. All in seconds."""

    since: float = inf
    until: float = inf
    moves: int = 0
    lateness: list[float] = field(default_factory=list)
    """From when a move was due to when it was sent."""
    flips: list[float] = field(default_factory=list)
    """From when a move that turns cards was due to its cards."""
    staleness: list[float] = field(default_factory=list)
    """From when a scoring move was due to each rival's sight of it."""


class Racer:
    __slots__ = ("_due", "_run", "_script", "_seen", "acked", "guest", "rivals", "tally")

    def __init__(self, guest: Guest, script: Sequence[Step]) -> None:
        self.guest = guest
        self.tally = Tally()
        self.rivals: Sequence[Racer] = ()
        """Everyone in the room, by seat."""
        self.acked = 0
        self._script = script
        self._due: list[float] = []
        self._seen: dict[Racer, int] = {}
        self._run = ""
        guest.listeners |= {"ack": self._on_ack, "progress": self._on_progress}

    @property
    def settled(self) -> bool:
        """Whether every move is acknowledged, and every rival's last move has been seen."""
        return self.acked == len(self._due) and all(
            self._seen.get(rival, 0) == len(rival._due)
            for rival in self.rivals
            if rival is not self
        )

    async def begin(self) -> None:
        await self.guest.until("snapshot")
        self._run = self.guest.run["run"]

    def move(self, due: float) -> None:
        self.guest.write(self._next_frame(due))

    def burst(self, moves: int) -> None:
        now = monotonic()
        self.guest.write(b"".join([self._next_frame(now) for _ in range(moves)]))

    def _next_frame(self, due: float) -> bytes:
        step = self._script[len(self._due)]
        self._due.append(due)
        return self.guest.move_frame(self._run, len(self._due), step.move, step.deal)

    def _on_ack(self, ack: Event, now: float) -> None:
        seq, tally = ack["seq"], self.tally
        if not self.acked < seq <= len(self._due):
            return self.guest.fail(f"Move {seq} was acknowledged out of turn.")
        expected: tuple[object, ...] = ()
        for index in range(self.acked, seq):
            if cards := self._script[index].turned:
                expected += cards
                if tally.since <= (due := self._due[index]) < tally.until:
                    tally.flips.append(now - due)
        self.acked = seq
        if ack["turned"] != expected and set(ack["turned"]) != set(expected):
            self.guest.fail(f"Move {seq} turned {ack['turned']}, not {expected}.")
        return None

    def _on_progress(self, progress: Event, now: float) -> None:
        rival, seq, tally = self.rivals[progress["seat"]], progress["seq"], self.tally
        seen, script = self._seen.get(rival, 0), rival._script
        shown = progress["deal"], progress["cards"], progress["outline"]
        if not seen < seq <= len(rival._due) or shown != script[seq - 1].progress:
            return self.guest.fail(f"A rival's move {seq} was shown as {shown}.")
        self._seen[rival] = seq
        for index in range(seen, seq):
            if script[index].scores and tally.since <= (due := rival._due[index]) < tally.until:
                tally.staleness.append(now - due)
        return None
