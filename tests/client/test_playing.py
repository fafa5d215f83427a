import asyncio

import httpx
import pytest

from samedeal_client import connect
from samedeal_protocol.cards import UNSEEN
from samedeal_protocol.games import GAMES
from samedeal_protocol.records import check_record, parse_record
from samedeal_protocol.shuffle import seeded_shoe
from tests.client.races import cards, rejected, solo_run


def golf_line(seed, length):
    board, line = GAMES["golf"].start(seeded_shoe(seed)), []
    for _ in range(length):
        line.append((board.legal_moves()[0], board.deal))
        board = board.play(line[-1][0])
    return line, board


async def test_a_race_from_lobby_to_a_record_that_verifies(site, ann, bob):
    room = await ann.create_room("golf", seconds=60)
    bobs_room = await bob.join(f" {room.code.lower()} ")
    await room.start()
    run, bobs_run = await cards(site, room, bobs_room)
    assert run.board.deck == bobs_run.board.deck
    assert run.board.deck.count(UNSEEN) == 16
    while run.board.deal < 3:
        await run.play(run.legal_moves[0])
    await bobs_room.until(
        lambda view: (view["round"]["seats"][0]["progress"] or {}).get("cards") == run.score
    )
    site.advance(61_000)
    assert (await run.finished())["score"] == run.score > 0
    await room.until(lambda view: view["phase"] == "results")
    async with httpx.AsyncClient() as http:
        record = parse_record((await http.get(f"{site.url}/api/runs/{run.id}")).content)
    check_record(record, run.seed_hash)
    assert record["moves"] == run.moves


async def test_concurrent_moves_are_made_in_call_order_across_deals(site, ann):
    room = await ann.create_room("golf", seed="example")
    await room.start()
    (run,) = await cards(site, room)
    line, board = golf_line("example", 300)
    await asyncio.gather(*(run.play(move, deal=deal) for move, deal in line))
    assert run.moves == [move for move, _ in line]
    assert (run.board.deal, run.board.piles()) == (board.deal, board.piles())


@pytest.mark.parametrize(
    ("bad", "code"), [("u", "illegal_move"), ("far too long", "malformed"), (7, "malformed")]
)
async def test_a_refused_move_voids_only_those_behind_it(ann, bad, code):
    run = await solo_run(ann)
    outcomes = await asyncio.gather(*map(run.play, ["s", bad, "s", "s"]), return_exceptions=True)
    assert [error and error.code for error in outcomes] == [None, code, "voided", "voided"]
    await run.play("s")
    assert run.moves == ["s", "s"]


async def test_a_cancelled_play_is_still_made(ann):
    run = await solo_run(ann)
    cancelled = asyncio.create_task(run.play("s"))
    await asyncio.sleep(0)
    cancelled.cancel()
    await run.play("s")
    assert run.moves == ["s", "s"]


async def test_every_call_on_a_finished_run_returns(ann):
    room = await ann.solo("golf")
    run = await room.run()
    result = await run.resign()
    assert result["ending"] == "resigned"
    assert await run.finished() == await run.resign() == result
    assert await room.run() is run
    with rejected("run_over"):
        await run.play("s")
    with rejected("run_over"):
        await run.hint()


async def test_run_gives_the_new_round_after_a_rematch_and_after_the_hosts_start(site, ann, bob):
    room = await ann.create_room("golf")
    bobs_room = await bob.join(room.code)

    async def resign_all():
        runs = await cards(site, room, bobs_room)
        await asyncio.gather(*(run.resign() for run in runs))
        for each in (room, bobs_room):
            await each.until(lambda view: view["phase"] == "results")
        return runs

    await room.start()
    first, _ = await resign_all()
    await room.rematch()
    waiting = asyncio.create_task(room.run())
    await bobs_room.rematch()
    second, bobs_second = await resign_all()
    assert await waiting is second is not first
    await room.start()
    bobs_third = asyncio.create_task(bobs_room.run())
    await cards(site, room)
    assert (await bobs_third).id != bobs_second.id
    assert bobs_room.round == 3


async def test_a_new_deal_in_a_private_room_ends_the_old_run(ann):
    room = await ann.solo("golf")
    old = await room.run()
    await room.start()
    new = await room.run()
    await new.play("s")
    assert (await old.finished())["ending"] == "resigned"
    assert (old.moves, new.moves) == ([], ["s"])


async def test_a_host_configures_and_seats_bots_while_a_stranger_watches(site, ann):
    room = await ann.create_room("golf")
    async with connect(site.url) as stranger:
        watched = await stranger.watch(room.code)
        await room.configure("canfield", seconds=90)
        await room.add_bot("hard")
        view = await watched.until(lambda view: len(view["members"]) == 2)
        assert (view["game"], view["seconds"]) == ("canfield", 90)
        await room.remove_bot(view["members"][1]["player"])
        await watched.until(lambda view: len(view["members"]) == 1)
        with rejected("not_in_room"):
            await watched.run()
    with rejected("wrong_phase"):
        await room.end()
    await room.leave()
    with rejected("not_in_room"):
        await room.start()


async def test_one_client_holds_a_room_a_daily_and_a_board_at_once(ann):
    room, daily, board = await asyncio.gather(
        ann.solo("golf"), ann.daily("golf"), ann.follow("daily", "golf")
    )
    solo = await room.run()
    await asyncio.gather(solo.play("s"), daily.play("s"))
    assert await ann.daily("golf") is daily
    assert await ann.join(room.code) is room
    await daily.resign()
    await board.until(lambda view: view["total"] == 1 and board.entry)
    assert board.entry["run"] == daily.id
    assert (await ann.daily("golf")).result == daily.result
    await solo.play("s")


async def test_a_friend_accepts_a_challenge_and_a_closed_run_can_be_practised(site, ann, bob):
    run = await solo_run(ann)
    await asyncio.gather(run.play("s"), run.play("s"))
    await run.resign()
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {ann.token}"}) as http:
        challenge = (await http.post(f"{site.url}/api/runs/{run.id}/challenge")).json()
    (chase,) = await cards(site, await bob.accept(challenge["id"]))
    assert chase.board.deck[:36] == run.board.deck[:36]
    practice = await (await ann.practise("golf", run=run.id, moves=1)).run()
    assert practice.moves == ["s"]
    await practice.play("s")
    assert practice.board.deck == run.board.deck


async def test_a_refused_entry_or_a_faulty_predicate_leaves_the_client_usable(ann):
    with rejected("unknown_room"):
        await ann.join("BBBBBB")
    with rejected("unknown_game"):
        await ann.create_room("spider")
    with rejected("malformed"):
        await ann.create_room("golf", seconds=-1)
    room = await ann.create_room("golf")
    faulty = asyncio.create_task(room.until(lambda view: view["members"][1:] and 1 / 0))
    await room.add_bot()
    with pytest.raises(ZeroDivisionError):
        await faulty
    await room.start()
