"""While Redis is away."""

import resource
import shutil
from contextlib import asynccontextmanager
from types import SimpleNamespace

import psutil
import pytest
import websockets
from redis import Redis

from samedeal_client import connect
from samedeal_server.play.contact import STEADY_MS
from samedeal_server.play.held_run import MAX_UNANSWERED
from samedeal_server.store.embedded import embedded_redis, running_url

from ..ops.playing import soon
from ..ops.scraping import get, logged_errors
from ..server.wire import Wire
from ..servers import Site
from .redis_process import RedisProcess

GOLF_MS = 180_000


@pytest.fixture
def redis(tmp_path):
    with RedisProcess(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
def site(redis, open_site):
    return open_site(redis_url=redis.url)


@asynccontextmanager
async def playing(server, request, game="golf"):
    async with websockets.connect(server.url.replace("http", "ws") + "/ws") as socket:
        wire = await Wire(socket).hello(name="Ann")
        await wire.next("status")
        await wire.do(request, game=game)
        await wire.snapshot()
        yield wire


async def notice(wire):
    return (await wire.next("status"))["store"]


async def test_players_are_told_and_nothing_is_acknowledged_until_redis_is_back(redis, site):
    async with playing(site, "solo") as ann:
        redis.kill()
        assert "cannot reach its store" in await notice(ann)
        await ann.move("s")
        assert await ann.ask("create", game="golf") == "store_away"
        assert await ann.heard("ack") == []
        statuses = [
            get(site.url + path).status_code for path in ("/healthz", "/readyz", "/api/daily/golf")
        ]
        assert statuses == [200, 503, 503]

        redis.start()
        assert await notice(ann) is None
        assert (await ann.next("ack"))["seq"] == 1
        assert get(f"{site.url}/readyz").status_code == 200


async def test_a_run_holds_only_so_many_moves_for_redis(redis, site):
    site.stock("any deal can be turned through for ever")
    async with playing(site, "solo", "canfield") as ann:
        redis.kill()
        await notice(ann)
        for seq in range(1, MAX_UNANSWERED + 21):
            await ann.move("s", seq)
        assert [error["code"] for error in await ann.heard("error")] == ["voided"] * 19

        redis.start()
        refused = await ann.next("refused")
        assert (refused["seq"], refused["code"]) == (MAX_UNANSWERED + 1, "busy")
        assert refused["run"]["moves"] == ["s"] * MAX_UNANSWERED


async def test_a_move_in_time_counts_and_the_result_appears_once(redis, site, open_site):
    other = open_site(redis_url=redis.url)
    async with playing(site, "daily") as ann:
        while ann.board.legal_moves() == ["s"]:
            await ann.play("s")
        redis.kill()
        await notice(ann)
        await soon(lambda: get(f"{other.url}/readyz").status_code == 503)
        await ann.move(ann.board.legal_moves()[0])
        assert await ann.heard("finished") == []
        for each in (site, other):
            each.advance(GOLF_MS + 10 * STEADY_MS)
        await ann.move("s", len(ann.moves) + 2)

        redis.start()
        result = (await ann.next("finished"))["result"]
        assert (result["ending"], result["cards"]) == ("time", 1)
        assert (await ann.next("refused"))["code"] == "run_over"

        await soon(lambda: get(f"{other.url}/readyz").status_code == 200)
        other.advance(2 * STEADY_MS)
        profile = get(f"{other.url}/api/me", headers={"Authorization": f"Bearer {ann.token}"})
        assert profile.json()["history"] == [result]
        board = get(f"{other.url}/api/leaderboards/daily/golf", params={"date": ann.run["date"]})
        assert [(row["run"], row["cards"]) for row in board.json()["entries"]] == [
            (result["run"], 1)
        ]
        assert len(await ann.heard("finished")) == 1


async def test_a_batch_that_timed_out_but_was_stored_is_not_stored_twice(redis, open_site):
    site = open_site(redis_url=f"{redis.url}?socket_timeout=0.5")
    async with playing(site, "solo") as ann:
        redis.pause()
        await ann.move("s")
        assert await notice(ann)
        redis.resume()
        assert (await ann.next("ack"))["seq"] == 1
        await ann.do("join", code=(await ann.room())["code"])
        assert (await ann.snapshot())["moves"] == ["s"]


async def test_a_start_that_was_stored_but_not_answered_is_made_once(site):
    store = site.gateway.house.context.store
    save = store.rooms.save

    async def save_and_lose_the_answer(state):
        store.rooms.save = save
        await save(state)
        raise store.link.lost("Connection closed by server.")

    async with connect(site.url, "Ann") as ann:
        room = await ann.create_room("golf")
        store.rooms.save = save_and_lose_the_answer
        await room.start()
        assert room.round == 1


async def test_redis_out_of_memory_is_named_and_acknowledges_nothing(redis, site):
    async with playing(site, "solo") as ann:
        redis.client.config_set("maxmemory", 1)
        await ann.move("s")
        assert "out of disk space or memory" in await notice(ann)
        assert await ann.heard("ack") == []
        redis.client.config_set("maxmemory", 0)
        assert (await ann.next("ack"))["seq"] == 1


async def test_a_full_disk_is_logged_and_no_move_is_falsely_acknowledged(serve, tmp_path):
    server = serve()

    def limit_files(size):
        for process in (psutil.Process(server.process.pid), *server.children()):
            process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async with playing(server, "solo") as ann:
        await ann.play("s", "s")
        (journal,) = (tmp_path / "data").glob("appendonlydir/*.incr.aof")
        # The limit also holds for the server's log, which must have room.
        with Redis.from_url(running_url(tmp_path / "data")) as redis:
            redis.set("ballast", "x" * 100_000)
        limit_files(journal.stat().st_size + 10)
        await ann.move("s")
        assert await notice(ann)
        await soon(lambda: server.output().count("embedded Redis stopped") >= 2)
        assert [ack["seq"] for ack in await ann.heard("ack")] == [1, 2]
        assert get(f"{server.url}/readyz").status_code == 503
        stopped = logged_errors(server)[0]
        assert "AOF" in stopped["said"]
        assert "free_bytes" in stopped

        limit_files(resource.RLIM_INFINITY)
        assert (await ann.next("ack"))["seq"] == 3
        await ann.do("join", code=(await ann.room())["code"])
        assert (await ann.snapshot())["moves"] == ["s"] * 3


@pytest.mark.parametrize(("free", "told"), [(0, "out of disk space"), (2**30, "cannot reach")])
async def test_players_hear_of_a_full_disk_under_the_embedded_redis(
    tmp_path, monkeypatch, free, told
):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with embedded_redis(tmp_path) as url:
        site = Site(url, data_dir=tmp_path).start()
        try:
            async with playing(site, "solo") as ann:
                psutil.Process(site.redis.info()["process_id"]).kill()
                assert told in await notice(ann)
                assert await notice(ann) is None
        finally:
            site.stop()
            site.redis.close()
