"""A Golf bot, which looks some cards ahead for the longest chain."""

from random import Random
from typing import NamedTuple

from ..games import TURN
from ..games.golf import HEIGHT, PLAYS_ON, Golf
from ..views import BotLevel
from .base import Decision, pause_ms


class Skill(NamedTuple):
    pace_ms: int
    lookahead: int
    """The longest chain that the bot can picture."""
    oversight: float
    """The chance of flipping although a card plays."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(pace_ms=1700, lookahead=1, oversight=0.15),
    "medium": Skill(pace_ms=1100, lookahead=2, oversight=0.04),
    "hard": Skill(pace_ms=720, lookahead=6, oversight=0),
}
NEW_DEAL_PACES = 2.5
"""Taking in a fresh table takes this many times as long as a move."""


class GolfBot:
    def __init__(self, level: BotLevel, rng: Random) -> None:
        self._skill = SKILLS[level]
        self._rng = rng

    def decide(self, board: Golf) -> Decision:
        skill, rng = self._skill, self._rng
        pause = pause_ms(skill.pace_ms * (NEW_DEAL_PACES if len(board.pile) == 1 else 1), rng)
        plays = [move for move in board.legal_moves() if move != TURN]
        if not plays or (board.flips and rng.random() < skill.oversight):
            return Decision(pause, TURN)
        if len(plays) == 1 or skill.lookahead == 1:
            return Decision(pause, rng.choice(plays))

        def promise(move: str) -> tuple[int, int]:
            column = int(move) - 1
            chain = _chain(board, list(board.heights), column, skill.lookahead)
            return chain, board.heights[column]

        return Decision(pause, max(plays, key=promise))


def _chain(board: Golf, heights: list[int], column: int, most: int) -> int:
    """The longest chain, up to `most`, that begins with a column's exposed card."""
    heights[column] -= 1
    followers = PLAYS_ON[board.deck[column * HEIGHT + heights[column]]]
    longest = 1
    for other, height in enumerate(heights):
        if longest == most:
            break
        if height and board.deck[other * HEIGHT + height - 1] in followers:
            longest = max(longest, 1 + _chain(board, heights, other, most - 1))
    heights[column] += 1
    return longest
