"""Deals whose answers are known from elsewhere."""

from pathlib import Path

from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import shuffle

DATA = Path(__file__).parents[1] / "data"


def labelled(game):
    lines = (line.split() for line in (DATA / f"{game}.txt").read_text().splitlines())
    return [(tuple(words[1:53]), words[-1]) for words in lines]


def after(game, deck, moves=()):
    return GAMES[game].fold(lambda number: deck, moves)


GOLF = [(deck, int(best)) for deck, best in labelled("golf")]
CANFIELD = labelled("canfield")
WINNABLE = [deck for deck, label in CANFIELD if label == "winnable"]
UNWINNABLE = [deck for deck, label in CANFIELD if label == "unwinnable"]
HARD = shuffle("train", 856)
"""A Canfield deal that is still undecided after many seconds."""
AMPLE_MS = 600_000
