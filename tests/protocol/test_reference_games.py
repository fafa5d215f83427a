"""The rules against games and move counts from an independent, list-based model."""

import json
from pathlib import Path

import pytest

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES

DATA = Path(__file__).parents[1] / "data"
EVERY_MOVE = {*"1234567s", *(source + target for source in "rw1234" for target in "f1234")}


def read(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def opening(line):
    game, *deck = line.split()
    return GAMES[game].start(lambda number: deck)


def legal(board):
    """The reference games are one deal each, so Golf's second deal is their end."""
    return sorted(board.legal_moves()) if board.deal == 1 else []


def sequences(board, length):
    if length == 1:
        return len(legal(board))
    return sum(sequences(board.play(move), length - 1) for move in legal(board))


def test_every_walk_has_the_same_legal_moves_and_score():
    for walk in read("walks.jsonl"):
        board = opening(walk["deal"])
        for move, expected in zip(walk["moves"], walk["legal"], strict=False):
            assert legal(board) == expected.split()
            board = board.play(move)
        assert legal(board) == walk["legal"][-1].split()
        assert board.cards == walk["cards"]


def test_every_other_move_of_a_walk_is_refused():
    for walk in read("walks.jsonl")[::5]:
        board = opening(walk["deal"])
        for move in walk["moves"]:
            for other in EVERY_MOVE - set(board.legal_moves()):
                with pytest.raises(Rejected):
                    board.play(other)
            board = board.play(move)


def test_move_trees_have_the_same_size():
    for tree in read("counts.jsonl"):
        board = opening(tree["deal"])
        lengths = range(1, len(tree["counts"]) + 1)
        assert [sequences(board, length) for length in lengths] == tree["counts"]
