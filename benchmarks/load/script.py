"""A player's moves and the right answer to each, worked out by the rules before any timing."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from samedeal_protocol.cards import Card
from samedeal_protocol.games import GAMES, TURN, Board, Move
from samedeal_protocol.secrecy import turned
from samedeal_protocol.shuffle import seeded_shoe


class Step(NamedTuple):
    move: Move
    deal: int
    """The deal that the move is made in."""
    turned: tuple[tuple[int, Card], ...]
    """In order of position."""
    scores: bool
    progress: tuple[int, int, tuple[int, ...]]
    """The deal, cards and outline that rivals are then shown."""


def steps(game: str, seed: str, moves: Iterable[Move]) -> list[Step]:
    shoe = seeded_shoe(seed)
    before, made = GAMES[game].start(shoe), []
    for move in moves:
        after = before.play(move)
        cards = tuple(sorted(turned(shoe, after.seen ^ before.seen)))
        progress = after.deal, after.cards, after.outline()
        made.append(Step(move, before.deal, cards, after.cards != before.cards, progress))
        before = after
    return made


@cache
def script(game: str, seed: str, player: int, length: int) -> list[Step]:
    """Play any card that goes, and flip only when none does."""
    opening = GAMES[game].start(seeded_shoe(seed))
    return steps(game, seed, islice(_greedy(opening, Random(player)), length))


def _greedy(board: Board, rng: Random) -> Iterator[Move]:
    while moves := board.legal_moves():
        move = rng.choice([each for each in moves if each != TURN] or moves)
        yield move
        board = board.play(move)
