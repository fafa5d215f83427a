"""The games, one module each."""

from ..errors import Rejected
from .base import TURN, UNDO, Board, Game, Move, Pile
from .canfield import CANFIELD
from .golf import GOLF

__all__ = ["GAMES", "TURN", "UNDO", "Board", "Game", "Move", "Pile", "game_named"]

GAMES: dict[str, Game] = {game.name: game for game in (GOLF, CANFIELD)}


def game_named(name: str) -> Game:
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        choices = " or ".join(GAMES)
        raise Rejected("unknown_game", f"Unknown game {name[:40]!r}: choose {choices}.") from None
