"""A run's own decisions, with time passed in."""

import pytest

from samedeal_protocol.errors import Rejected
from samedeal_protocol.requests import Play
from samedeal_server.play.results import why_unranked
from samedeal_server.play.run import Run
from samedeal_server.store.records import RunSpec

from .plays import golf_line

STARTS_AT, DEADLINE_AT = 1_000_000, 1_180_000


def new_run(racer="human"):
    spec = RunSpec(
        id="run", round="round", mode="solo", game="golf", seed="known", starts_at=STARTS_AT,
        limit_ms=180_000, player="ann", racer=racer,
    )  # fmt: skip
    return Run(spec, DEADLINE_AT)


def flip(seq):
    return Play(run="run", seq=seq, move="s")


def paced(card_moves, every_ms):
    run = new_run()
    for move in golf_line("known", 200):
        if run.head.board.cards < card_moves:
            run.apply((run.head.board.cards + 1) * every_ms, move)
    return run


def test_a_move_in_flight_counts_for_250_ms_past_the_deadline():
    run = new_run()
    run.accept(flip(1), DEADLINE_AT + 250)
    with pytest.raises(Rejected, match="Time is up"):
        run.accept(flip(2), DEADLINE_AT + 251)
    run.accept(flip(1), DEADLINE_AT + 9_999)
    assert run.moves == ["s"]


def test_times_never_go_back_when_clocks_differ():
    run = new_run()
    run.accept(flip(1), STARTS_AT + 500)
    run.accept(flip(2), STARTS_AT + 498)
    assert list(run.times) == [500, 500]


def test_twenty_card_moves_under_the_pace_are_unranked():
    assert "120 ms" in why_unranked(paced(20, 119), 120)
    assert why_unranked(paced(20, 120), 120) is None
    assert why_unranked(paced(19, 1), 120) is None


def test_a_bot_is_never_ranked():
    assert why_unranked(new_run("bot"), 120) == "Bots are not ranked."
