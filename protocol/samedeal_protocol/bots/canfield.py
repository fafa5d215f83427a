"""A Canfield bot: it plays what fits and, when stuck, takes a choice back and tries without it."""

from random import Random
from typing import NamedTuple, TypeAlias

from ..games import TURN, UNDO, Move, Pile
from ..games.canfield import Canfield
from ..views import BotLevel
from .base import Decision, pause_ms

Position: TypeAlias = tuple[int, tuple[Pile, ...], Pile, int]


class Skill(NamedTuple):
    pace_ms: int
    oversight: float
    """The chance of turning the stock past a waste card that plays."""
    retries: int
    """How many times the bot goes back before it gives up."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(pace_ms=2600, oversight=0.2, retries=0),
    "medium": Skill(pace_ms=1700, oversight=0.05, retries=8),
    "hard": Skill(pace_ms=1100, oversight=0, retries=40),
}
PACES = {TURN: 0.6, UNDO: 0.25}
"""The share of a card move's time that the moves which need no thought take."""
RECENT_CHOICES = 3


class CanfieldBot:
    def __init__(self, level: BotLevel, rng: Random) -> None:
        self._skill = SKILLS[level]
        self._rng = rng
        self._retries = self._skill.retries
        self._line: list[tuple[Position, Move]] = []
        """The moves that stand, each with the position that it was made in."""
        self._regretted: set[tuple[Position, Move]] = set()
        self._fruitless: set[Position] = set()
        """The positions since the last card move in which there was nothing to do but turn."""
        self._undos_due = 0

    def decide(self, board: Canfield) -> Decision | None:
        if board.won or (move := self._choose(board)) is None:
            return None
        return Decision(pause_ms(self._skill.pace_ms * PACES.get(move, 1), self._rng), move)

    def _choose(self, board: Canfield) -> Move | None:
        if not self._undos_due:
            position = (board.reserve, board.columns, board.talon, board.waste)
            if move := self._advance(board, position):
                self._line.append((position, move))
                return move
            self._undos_due = self._regret()
            if not self._undos_due:
                return None
        self._undos_due -= 1
        self._line.pop()
        return UNDO

    def _advance(self, board: Canfield, position: Position) -> Move | None:
        """Every card move is progress, so only turning can go round in circles."""
        if position in self._fruitless:
            return None
        moves = [move for move in board.legal_moves() if (position, move) not in self._regretted]
        move = min(moves, key=_priority, default=None)
        if move == TURN:
            self._fruitless.add(position)
            return TURN
        self._fruitless.clear()
        if move and move[0] == "w" and self._rng.random() < self._skill.oversight:
            return TURN
        return move

    def _regret(self) -> int:
        """Rule out a recent play from the waste, and return how many undos lead back to it.

        Leaving that card where it was regroups the threes of every later pass.
        """
        choices = [index for index, (_, move) in enumerate(self._line) if move[0] == "w"]
        if not choices or not self._retries:
            return 0
        self._retries -= 1
        self._fruitless.clear()
        index = self._rng.choice(choices[-RECENT_CHOICES:])
        self._regretted.add(self._line[index])
        return len(self._line) - index


def _priority(move: Move) -> int:
    """The reserve decides the game, and moving a whole column frees a reserve card too."""
    if move == TURN:
        return 4
    if move[1] == "f":
        return 0
    return {"r": 1, "w": 3}.get(move[0], 2)
