"""A move's path: checked, stored, acknowledged, and refused with a reason."""

import asyncio

import msgpack
import pytest

from samedeal_client import Rejected
from samedeal_server.play import run as run_module

from .plays import COUNTDOWN_MS, GRACE_MS, gather_room, golf_line, start

SEED = "known"
LINE = golf_line(SEED, 120)


@pytest.fixture
async def ann(site, wire):
    """A bare socket in a Golf race on a known deal."""
    ann = await wire(name="Ann", tab="first")
    await ann.do("create", game="golf", seconds=60, seed=SEED)
    ann.code = (await ann.room())["code"]
    await ann.do("start")
    site.advance(COUNTDOWN_MS)
    await ann.snapshot()
    return ann


def journal(site):
    (key,) = site.redis.keys("samedeal:moves:*")
    return [entry.split()[1] for entry in site.redis.lrange(key, 1, -1)]


async def test_an_acknowledged_move_is_in_redis(site, ann):
    for count, move in enumerate(LINE[:10], 1):
        await ann.play(move)
        assert journal(site) == LINE[:count]


async def test_two_racers_each_send_ten_moves_without_waiting(site, guest):
    rooms = await gather_room([await guest("Ann"), await guest("Bob")], seed=SEED)
    runs = await start(site, rooms)
    await asyncio.gather(*(run.play(move) for move in LINE[:10] for run in runs))
    assert [run.moves for run in runs] == [LINE[:10]] * 2
    view = await rooms[0].until(
        lambda room: (room["round"]["seats"][1]["progress"] or {}).get("seq") == 10
    )
    assert view["round"]["seats"][1]["progress"]["cards"] == runs[1].cards


async def test_a_flip_resent_after_a_dropped_link_turns_no_second_card(site, ann, wire):
    await ann.play("s")
    ann.socket.transport.abort()
    back = await wire(token=ann.token, tab="first")
    await back.do("join", code=ann.code)
    assert (await back.snapshot())["moves"] == ["s"]
    await back.move("s", seq=1)
    assert await back.next("ack") == {"type": "ack", "seq": 1, "turned": []}
    assert journal(site) == ["s"]


async def test_a_refresh_on_the_third_deal_keeps_board_score_and_deadline(site, ann, wire):
    moves = iter(LINE)
    while ann.board.deal < 3:
        await ann.play(next(moves))
    await ann.socket.close()
    site.advance(10_000)
    back = await wire(token=ann.token, tab="first")
    await back.do("join", code=ann.code)
    run = await back.snapshot()
    assert (run["run"], run["deadline_at"]) == (ann.run["run"], ann.run["deadline_at"])
    assert (back.board.deal, run["cards"]) == (3, ann.board.cards)
    assert run["piles"] == {name: list(pile) for name, pile in ann.board.piles().items()}
    assert await back.ask("start") == "wrong_phase"


async def test_a_restarted_server_returns_the_player_to_the_same_board(site, guest):
    (run,) = await start(site, await gather_room([await guest("Ann")], seed=SEED))
    await run.play(LINE[0])
    await asyncio.to_thread(site.stop)
    second = asyncio.create_task(run.play(LINE[1]))
    await asyncio.to_thread(site.start)
    await second
    assert run.moves == journal(site) == LINE[:2]


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"move": "9"}, "illegal_move", "not a Golf move"),
        ({"move": "u"}, "illegal_move", "not a Golf move"),
        ({"move": "s", "seq": 5}, "out_of_order", "next move is 2"),
        ({"move": "s", "seq": 0}, "out_of_order", "next move is 2"),
        ({"move": "1", "seq": 1}, "stale", "was s"),
        ({"move": "s", "deal": 2}, "stale", "deal 2"),
    ],
)
async def test_a_refusal_names_the_cause_and_uses_up_no_number(site, ann, fields, code, words):
    await ann.play("s")
    await ann.move(**fields)
    refused = await ann.next("refused")
    assert refused["code"] == code
    assert words in refused["message"]
    assert refused["run"]["moves"] == journal(site) == ["s"]
    await ann.play("s")


async def test_a_refusal_follows_earlier_acks_and_voids_later_moves(site, ann):
    for seq, move in enumerate(["s", "s", "9", "s", "s"], 1):
        await ann.move(move, seq)
    refused = await ann.next("refused")
    assert (refused["seq"], refused["run"]["moves"]) == (3, ["s", "s"])
    assert [error["code"] for error in await ann.heard("error")] == ["voided", "voided"]
    answers = [event for event in ann.events if event["type"] in ("ack", "refused")]
    assert [(event["type"], event["seq"]) for event in answers[-2:]] == [("ack", 2), ("refused", 3)]
    assert journal(site) == ["s", "s"]


async def test_a_tap_meant_for_the_old_deal_does_not_act_on_the_new(ann):
    moves = iter(LINE)
    while ann.board.deal == 1:
        await ann.play(next(moves))
    await ann.move("s", deal=1)
    refused = await ann.next("refused")
    assert (refused["code"], len(refused["run"]["piles"]["s"])) == ("stale", 16)


async def test_a_move_for_another_run_or_before_the_start_is_refused(site, ann, wire):
    await ann.move("s", run="another")
    assert (await ann.next("error"))["code"] == "stale"

    bob = await wire(name="Bob")
    await bob.do("create", game="golf")
    await bob.do("start")
    early = next(
        key.split(":")[2]
        for key in site.redis.keys("samedeal:moves:*")
        if ann.run["run"] not in key
    )
    await bob.send("move", run=early, seq=1, move="s")
    assert (await bob.next("error"))["code"] == "wrong_phase"
    assert not await bob.heard("snapshot")


async def test_no_move_counts_once_time_is_up(site, guest):
    (run,) = await start(site, await gather_room([await guest("Ann")], seconds=60, seed=SEED))
    await run.play(LINE[0])
    site.advance(60_000 + GRACE_MS + 1)
    with pytest.raises(Rejected) as refusal:
        await run.play(LINE[1])
    assert refusal.value.code == "run_over"
    assert (await run.finished())["ending"] == "time"
    assert run.moves == LINE[:1]


async def test_a_lazy_ack_shares_the_next_frame(ann):
    first_card = next(index for index, move in enumerate(LINE) if move != "s")
    await ann.play(*LINE[:first_card])
    await ann.move(LINE[first_card], lazy=True)
    await ann.move("s", seq=first_card + 2, lazy=True)
    assert (await ann.next("ack", where=lambda ack: ack["turned"]))["seq"] == first_card + 2


async def test_a_run_has_a_most_moves(ann, monkeypatch):
    monkeypatch.setattr(run_module, "MAX_MOVES", 3)
    await ann.play("s", "s", "s")
    await ann.move("s")
    assert (await ann.next("refused"))["code"] == "too_many_moves"


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        (b"\xc1", "malformed", "msgpack"),
        ("text", "malformed", "msgpack"),
        (b"\x91" * 2000 + b"\x00", "malformed", "msgpack"),
        (msgpack.packb({"type": "cheat"}), "malformed", "cheat"),
        (msgpack.packb({"type": "move", "run": "r", "seq": "1", "move": "s"}), "malformed", "seq"),
        (msgpack.packb({"type": "ping", "extra": 1}), "malformed", "extra"),
        (msgpack.packb({"type": "hello", "name": "x" * 5000}), "too_large", "4096 bytes"),
    ],
    ids=range(7),
)
async def test_an_unreadable_message_gets_an_error_and_changes_nothing(ann, frame, code, words):
    await ann.socket.send(frame)
    error = await ann.next("error")
    assert error["code"] == code
    assert words in error["message"]
    await ann.play("s")


async def test_a_message_may_come_in_fragments(ann):
    frame = msgpack.packb({"type": "move", "run": ann.run["run"], "seq": 1, "move": "s"})
    await ann.socket.send([frame[:5], frame[5:]])
    assert (await ann.next("ack"))["seq"] == 1
