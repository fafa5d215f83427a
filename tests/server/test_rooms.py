"""Rooms, from the invitation to the rematch."""

import asyncio

import pytest

from samedeal_client import Rejected
from samedeal_protocol.records import check_record

from ..servers import eventually
from .plays import (
    COUNTDOWN_MS,
    GRACE_MS,
    WINNABLE,
    WINNING_LINE,
    gather_room,
    in_phase,
    play_all,
    score,
    start,
)


async def code_of(call):
    with pytest.raises(Rejected) as refusal:
        await call
    return refusal.value.code


def table(view):
    return [(member["name"], member["played"], member["wins"]) for member in view["members"]]


async def test_a_race_its_results_and_a_rematch_with_a_tally(site, guest, http):
    rooms = await gather_room([await guest("Ann"), await guest("Bob")], seconds=30)
    ann, bob = await start(site, rooms)
    assert ann.board.deck == bob.board.deck
    await score(ann, 3)
    await score(bob, 5)
    site.advance(30_000 + GRACE_MS + 1)

    view = await rooms[0].until(in_phase("results"))
    seats = view["round"]["seats"]
    assert [(seat["rank"], seat["result"]["score"]) for seat in seats] == [(2, 3), (1, 5)]
    assert table(view) == [("Ann", 1, 0), ("Bob", 1, 1)]
    record = (await http.get(f"/api/runs/{bob.id}")).json()
    check_record(record)
    assert (record["seed"], record["moves"]) == (view["round"]["seed"], bob.moves)

    await rooms[1].rematch()
    assert rooms[1].view["phase"] == "results"
    await rooms[0].rematch()
    site.advance(COUNTDOWN_MS)
    again = [await room.run() for room in rooms]
    assert again[0].seed_hash == again[1].seed_hash != ann.seed_hash
    await score(again[0], 1)
    for run in again:
        await run.resign()
    view = await rooms[1].until(in_phase("results"))
    assert table(view) == [("Ann", 2, 1), ("Bob", 2, 1)]
    assert [member["best"]["run"] for member in view["members"]] == [ann.id, bob.id]


@pytest.mark.parametrize(("cards", "wins"), [((0, 0, 0), [0, 0, 0]), ((2, 2, 1), [1, 1, 0])])
async def test_a_shared_first_place_is_a_win_only_if_it_beat_somebody(site, guest, cards, wins):
    rooms = await gather_room([await guest(name) for name in ("Ann", "Bob", "Cat")], seconds=30)
    for run, each in zip(await start(site, rooms), cards, strict=True):
        await score(run, each)
    site.advance(30_000 + GRACE_MS + 1)
    view = await rooms[0].until(in_phase("results"))
    assert [(played, won) for _, played, won in table(view)] == [(1, won) for won in wins]


async def test_racers_on_different_processes_see_each_other(open_site, guest):
    here, there = open_site(), open_site()
    rooms = await gather_room([await guest("Ann", here), await guest("Bob", there)])
    await rooms[0].start()
    for site in (here, there):
        site.advance(COUNTDOWN_MS)
    await score(await rooms[1].run(), 4)
    await rooms[0].until(
        lambda room: (room["round"]["seats"][1]["progress"] or {}).get("cards") == 4
    )
    late = await (await guest(at=open_site())).watch(rooms[0].code)
    assert late.view["round"]["seats"][1]["progress"]["cards"] == 4


async def test_three_rematch_presses_at_once_make_one_round_with_one_new_deal(open_site, guest):
    sites = [open_site(), open_site()]
    sites[0].stock("first", "second", "third")
    clients = [await guest(name, sites[index % 2]) for index, name in enumerate("ABC")]
    rooms = await gather_room(clients, "canfield")
    await rooms[0].start()
    for site in sites:
        site.advance(COUNTDOWN_MS)
    for room in rooms:
        await (await room.run()).resign()
    await asyncio.gather(*(room.until(in_phase("results")) for room in rooms))

    await asyncio.gather(*(room.rematch() for room in rooms))
    views = await asyncio.gather(*(room.until(in_phase("racing")) for room in rooms))
    assert {(view["round"]["number"], len(view["round"]["seats"])) for view in views} == {(2, 3)}
    assert len({view["round"]["seed_hash"] for view in views}) == 1
    assert sites[0].redis.scard("samedeal:stock:canfield") == 1


async def test_a_late_arrival_watches_until_the_next_round(site, guest):
    (room,) = await gather_room([await guest("Ann")])
    (run,) = await start(site, [room])
    late = await (await guest("Bob")).join(room.code)
    assert [seat["name"] for seat in late.view["round"]["seats"]] == ["Ann"]
    await run.resign()
    assert len(await start(site, [room, late])) == 2


async def test_a_winner_sees_the_result_at_once_and_the_host_may_then_end_the_round(site, guest):
    site.stock(WINNABLE)
    rooms = await gather_room([await guest("Ann"), await guest("Bob")], "canfield")
    ann, bob = await start(site, rooms)
    await play_all(ann, WINNING_LINE[:9])
    assert await code_of(rooms[0].end()) == "wrong_phase"
    await play_all(bob, WINNING_LINE)
    result = await bob.finished()
    assert (result["ending"], result["cards"], result["score"]) == ("won", 52, result["reached_ms"])
    assert await code_of(rooms[1].end()) == "not_host"

    await rooms[0].end()
    view = await rooms[0].until(in_phase("results"))
    seats = [(seat["rank"], seat["result"]["cards"]) for seat in view["round"]["seats"]]
    assert seats == [(2, 2), (1, 52)]
    assert (await ann.finished())["score"] is None


@pytest.mark.parametrize("when", ["lobby", "countdown", "race"])
async def test_the_host_leaves_and_the_room_goes_on(site, guest, when):
    ann, bob = await guest("Ann"), await guest("Bob")
    hosts, room = await gather_room([ann, bob])
    if when != "lobby":
        await hosts.start()
    if when == "race":
        site.advance(COUNTDOWN_MS)
        await hosts.run()
    await hosts.leave()
    await room.until(lambda view: view["host"] == bob.player)
    if when != "lobby":
        site.advance(COUNTDOWN_MS)
        await (await score(await room.run(), 1)).resign()
    await start(site, [room])
    assert [seat["name"] for seat in room.view["round"]["seats"]] == ["Bob"]


async def test_hosting_passes_after_30_s_away_and_only_to_someone_present(site, guest):
    ann, bob, cat = [await guest(name) for name in ("Ann", "Bob", "Cat")]
    *_, room = await gather_room([ann, bob, cat])
    await ann.close()
    await bob.close()
    key = f"samedeal:room:{room.code}"
    eventually(lambda: sum(value.endswith(" off") for value in site.redis.hvals(key)) == 2)
    site.advance(25_000)
    assert await code_of(room.start()) == "not_host"
    site.advance(6_000)
    view = await room.until(lambda view: view["host"] != ann.player)
    assert view["host"] == cat.player
    assert [member["present"] for member in view["members"]] == [False, False, True]


async def test_a_run_that_nobody_holds_is_sealed_after_its_deadline(site, guest):
    ann = await guest("Ann")
    rooms = await gather_room([ann, await guest("Bob")], seconds=10)
    runs = await start(site, rooms)
    await score(runs[0], 2)
    await ann.close()
    site.advance(10_000 + 5_001)
    view = await rooms[1].until(in_phase("results"))
    assert view["round"]["seats"][0]["result"]["cards"] == 2


async def test_with_no_proved_deal_a_room_waits_and_never_repeats_one(site, guest):
    site.stock("first")
    (room,) = await gather_room([await guest("Ann")], "canfield")
    await (await start(site, [room]))[0].resign()
    assert (await room.until(in_phase("results")))["round"]["seed"] == "first"

    await room.start()
    site.advance(60_000)
    assert (await (await guest()).watch(room.code)).view["phase"] == "dealing"
    site.stock("second")
    await room.until(in_phase("racing"))
    site.advance(COUNTDOWN_MS)
    await (await room.run()).resign()
    assert (await room.until(in_phase("results")))["round"]["seed"] == "second"


async def test_a_host_waiting_for_a_deal_can_turn_to_golf(site, guest):
    (room,) = await gather_room([await guest("Ann")], "canfield")
    await room.start()
    await room.configure("golf", seconds=20)
    assert room.view["phase"] == "lobby"
    (run,) = await start(site, [room])
    assert run.deadline_at - run.starts_at == 20_000


async def test_solo_starts_at_once_keeps_a_best_and_deals_again(guest):
    ann = await guest("Ann")
    room = await ann.solo("golf")
    first = await score(await room.run(), 3)
    await room.start()
    second = await room.run()
    assert (first.best, second.best["run"], second.best["score"]) == (None, first.id, 3)
    assert second.seed_hash != first.seed_hash
    assert await code_of((await guest("Bob")).join(room.code)) == "room_full"
    assert await code_of(room.configure("golf", seconds=600)) == "wrong_phase"


async def test_a_code_is_taken_as_people_type_it(guest):
    room = await (await guest("Ann")).create_room("Golf ")
    typed = f" {room.code[:3].lower()} - {room.code[3:]}\n"
    assert (await (await guest("Bob")).join(typed)).code == room.code


async def test_requests_that_cannot_be_met_name_the_cause(guest):
    ann, bob = await guest("Ann"), await guest("Bob")
    hosts, room = await gather_room([ann, bob])
    assert await code_of(ann.join("ZZZZZZ")) == "unknown_room"
    assert await code_of(ann.create_room("poker")) == "unknown_game"
    assert await code_of(ann.create_room("golf", seconds=4)) == "bad_setting"
    assert await code_of(hosts.configure("golf", seconds=601)) == "bad_setting"
    assert await code_of(room.start()) == "not_host"
    assert await code_of(room.rematch()) == "wrong_phase"
    assert await code_of((await guest()).join(room.code)) == "signed_out"
    assert await code_of(guest(" \u200b ")) == "bad_name"
    assert (hosts.view["phase"], hosts.view["seconds"]) == ("lobby", 180)


async def test_fifty_racers_start_together_and_a_room_takes_no_more(site, guest):
    clients = await asyncio.gather(*(guest(f"Racer {n}") for n in range(51)))
    room = await clients[0].create_room("golf")
    others = await asyncio.gather(*(client.join(room.code) for client in clients[1:50]))
    assert await code_of(clients[50].join(room.code)) == "room_full"
    runs = await start(site, [room, *others])
    assert len({run.id for run in runs}) == 50
    assert len({tuple(run.board.deck) for run in runs}) == 1


async def test_names_in_any_script_come_back_as_typed(guest):
    names = ["李娜", "أحمد", "Zoë 👩‍🚀", "<b>&\"'", "=1+1", "a:b c,d"]
    *_, room = await gather_room([await guest(name) for name in names])
    assert [member["name"] for member in room.view["members"]] == names
