"""Tokens, tabs and returns."""

import asyncio

import pytest

from ..servers import eventually
from .plays import COUNTDOWN_MS, gather_room, start


async def racing(site, wire):
    first = await wire(site, name="Ann", tab="first")
    await first.do("create", game="golf")
    code = (await first.room())["code"]
    await first.do("start")
    site.advance(COUNTDOWN_MS)
    await first.snapshot()
    await first.play("s")
    return first, code


@pytest.mark.parametrize("processes", [1, 2])
async def test_a_second_tab_takes_the_seat_and_the_first_says_so(open_site, wire, processes):
    sites = [open_site() for _ in range(processes)]
    sites[-1].advance(COUNTDOWN_MS)
    first, code = await racing(sites[0], wire)
    second = await wire(sites[-1], token=first.token, tab="second")
    assert await second.ask("join", code=code) == "seat_in_use"
    await first.play("s")

    await second.do("join", code=code, takeover=True)
    assert (await second.snapshot())["moves"] == ["s", "s"]
    await first.next("displaced")
    await first.move("s")
    assert (await first.next("error"))["code"] == "stale"

    await first.socket.close()
    await second.play("s")
    await second.do("join", code=code)
    room = (await second.heard("room"))[-1]["room"]
    assert [(each["present"], each["player"]) for each in room["members"]] == [(True, room["host"])]


async def test_a_process_that_missed_a_takeover_cannot_append(site, wire):
    first, _ = await racing(site, wire)
    runs = site.gateway.house.context.store.runs
    site.call(lambda gateway: gateway.house.context.store.bus._listeners.pop("taken"))
    taking = runs.take(first.run["run"], "elsewhere", 99, "second", takeover=True)
    await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(taking, site._loop))
    await first.move("s")
    assert (await first.next("ack", "displaced"))["type"] == "displaced"
    assert site.redis.llen(f"samedeal:moves:{first.run['run']}:elsewhere") == 2


async def test_joining_twice_gives_one_seat_and_a_full_snapshot_each_time(site, wire):
    ann, code = await racing(site, wire)
    for _ in range(2):
        await ann.do("join", code=code)
        assert (await ann.snapshot())["moves"] == ["s"]
        room = (await ann.heard("room"))[-1]["room"]
        assert (len(room["members"]), len(room["round"]["seats"])) == (1, 1)
    assert not await ann.heard("displaced")
    await ann.play("s")


async def test_a_bad_token_and_then_the_right_one_regains_the_seat(site, wire):
    first, code = await racing(site, wire)
    await first.socket.close()
    back = await wire()
    assert await back.ask("hello", token=first.token[:-1]) == "bad_token"
    assert await back.ask("join", code=code) == "signed_out"
    await back.hello(token=first.token, tab="first")
    await back.do("join", code=code)
    assert (await back.snapshot())["run"] == first.run["run"]


async def test_a_token_is_stored_only_as_a_hash(site, guest):
    ann = await guest("Ann")
    secret = ann.token.partition(".")[2]
    assert secret not in str(site.redis.hgetall(f"samedeal:player:{ann.player}"))


async def test_when_all_have_left_memory_is_freed_and_every_key_expires(site, guest):
    def held(gateway):
        house = gateway.house
        return len(house.room_feeds), len(house.holdings), len(gateway.sessions)

    def tasks():
        return site.call(lambda gateway: len(gateway.house.context.tasks))

    idle = tasks()
    clients = [await guest("Ann"), await guest("Bob")]
    rooms = await gather_room(clients)
    await rooms[0].add_bot("easy")
    await start(site, rooms)
    await rooms[0].leave()
    await clients[1].close()
    site.advance(200_000)
    eventually(lambda: not site.redis.exists("samedeal:deadlines"))
    eventually(lambda: site.call(held) == (0, 0, 0) and tasks() <= idle)

    lasting = [key for key in site.redis.scan_iter() if site.redis.ttl(key) < 0]
    assert lasting == ["samedeal:format"]
    assert 0 < site.redis.ttl(f"samedeal:room:{rooms[0].code}") <= 24 * 60 * 60
