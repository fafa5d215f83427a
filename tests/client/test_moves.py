"""The client's record of a run, fed the events that are hard to get from a server on cue."""

from contextlib import suppress

import msgpack
import pytest

from samedeal_client.moves import WINDOW, MoveLog
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES
from samedeal_protocol.secrecy import turned, visible_decks
from samedeal_protocol.shuffle import seeded_shoe

SHOE = seeded_shoe("example")


def view(moves, game="canfield"):
    decks = visible_decks(SHOE, GAMES[game].fold(SHOE, moves))
    return {"run": "run", "game": game, "moves": list(moves), "decks": decks}


def sent(log, field="seq"):
    return [msgpack.unpackb(frame)[field] for frame in log.frames_due()]


def outcomes(queued):
    return [pending.stored or (pending.error and pending.error.code) for pending in queued]


def test_a_snapshot_settles_what_it_holds_and_the_rest_is_sent_again():
    log = MoveLog(view(""))
    queued = [log.add(move, 1) for move in "ssu"]
    assert (sent(log), sent(log)) == ([1, 2, 3], [])
    log.resume(view("s"))
    assert (outcomes(queued), log.stored, sent(log)) == ([True, None, None], ["s"], [2, 3])


@pytest.mark.parametrize(("stored", "expected"), [("su", "stale"), ("sss", True)])
def test_a_run_that_went_on_elsewhere_is_adopted(stored, expected):
    log = MoveLog(view("s"))
    queued = [log.add("s", 1)]
    log.resume(view(stored))
    assert (outcomes(queued), log.stored, sent(log)) == ([expected], list(stored), [])


def test_acknowledged_moves_that_the_store_lost_are_made_again_on_their_own_deals():
    board, moves, deals = GAMES["golf"].start(SHOE), [], []
    while deals.count(2) < 2:
        moves.append(board.legal_moves()[0])
        deals.append(board.deal)
        board = board.play(moves[-1])
    log = MoveLog(view(moves, "golf"))
    log.resume(view(moves[:5], "golf"))
    assert (log.stored, sent(log, "deal")) == (moves[:5], deals[5:])
    log.acknowledge({"seq": len(moves), "turned": turned(SHOE, board.seen)})
    assert (log.stored, log.board.piles()) == (moves, board.piles())


def test_no_more_than_a_window_of_moves_is_in_flight():
    log = MoveLog(view("s"))
    for move in "us" * WINDOW:
        log.add(move, 1)
    assert len(sent(log)) == WINDOW
    log.acknowledge({"seq": 3, "turned": []})
    assert sent(log) == [WINDOW + 2, WINDOW + 3]


def test_a_move_too_large_to_send_uses_up_no_number():
    log = MoveLog(view(""))
    with suppress(Rejected):
        log.add("s" * 5000, 1)
    log.add("s", 1)
    assert sent(log) == [1]
