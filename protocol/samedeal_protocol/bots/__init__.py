"""Bots at three levels, a module for each game. They see only what a player sees."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from ..games import Game, Move
from ..secrecy import KnownCards, turned
from ..shuffle import Shoe
from ..views import BotLevel
from .base import Bot, Decision
from .canfield import CanfieldBot
from .golf import GolfBot

__all__ = ["BOTS", "Bot", "Decision", "ghost_moves"]

BOTS: dict[str, Callable[[BotLevel, Random], Bot[Any]]] = {"golf": GolfBot, "canfield": CanfieldBot}


def ghost_moves(
    game: Game, shoe: Shoe, level: BotLevel, limit_ms: int, rng: Random
) -> Iterator[tuple[int, Move]]:
    """Play a run, and yield each move with its milliseconds since the start.

    The moves end at the limit, at a win, or when the bot gives up.
    """
    bot = BOTS[game.name](level, rng)
    board = game.start(shoe)
    known = KnownCards([])
    known.learn(turned(shoe, board.seen))
    visible = game.start(known)
    time_ms = 0
    while (decision := bot.decide(visible)) and (time_ms := time_ms + decision.pause_ms) < limit_ms:
        yield time_ms, decision.move
        board = board.play(decision.move)
        known.learn(turned(shoe, board.seen & ~visible.seen))
        visible = visible.play(decision.move)
