"""`samedeal serve` as a process, with its embedded Redis and its workers."""

import asyncio
import signal
from contextlib import AsyncExitStack, suppress

import psutil
import pytest
import websockets
from websockets.frames import CloseCode

from samedeal_client import connect
from samedeal_server.store.embedded import DataInUse, embedded_redis

from ..chaos.redis_process import RedisProcess
from ..server.wire import Wire
from ..servers import SAMEDEAL, eventually
from .playing import complaint, make_moves, samedeal, soon
from .scraping import get, log_records, logged_errors, scrape


def redis_of(server):
    return [child for child in server.children() if child.name().endswith("-server")]


def workers_of(server):
    workers = []
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                workers.append(child)
    return workers


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_embedded_redis_outlives_its_own_death_and_its_servers(serve, tmp_path):
    data = tmp_path / ("a long path, «with» spaces " * 5) / "data"
    server = serve(data_dir=data)
    assert "Another samedeal is using" in complaint(
        samedeal("serve", "--port", 0, "--data-dir", data)
    )

    async with connect(server.url, "Ann") as ann:
        room = await ann.solo("golf")
        run = await room.run()
        await make_moves(run, 3)
        (first,) = redis_of(server)
        first.kill()
        await make_moves(run, 3)

        (orphan,) = redis_of(server)
        server.kill()
        assert not gone(orphan)
        await asyncio.to_thread(server.start)
        assert gone(orphan)
        assert len(redis_of(server)) == 1
        await make_moves(run, 3)

        await run.resign()
        assert get(f"{server.url}/api/runs/{run.id}").json()["moves"] == run.moves
        assert len(run.moves) == 9


def test_a_data_folder_has_one_redis_at_a_time(tmp_path):
    with embedded_redis(tmp_path), pytest.raises(DataInUse), embedded_redis(tmp_path):
        pass


@pytest.mark.parametrize(
    ("workers", "how"), [(1, signal.SIGTERM), (2, signal.SIGTERM), (1, signal.SIGINT)]
)
async def test_stopping_sends_players_on_and_leaves_no_child(serve, workers, how):
    server = serve("--workers", workers, solver_workers=1)
    async with websockets.connect(server.url.replace("http", "ws") + "/ws") as socket:
        await Wire(socket).hello(name="Ann")
        await soon(lambda: len(server.children()) >= 2 * workers)
        children = server.children()
        assert await asyncio.to_thread(server.stop, how) == 0
        await socket.wait_closed()
        assert socket.close_code == CloseCode.SERVICE_RESTART
    await soon(lambda: all(map(gone, children)))
    assert logged_errors(server) == []


def test_stopping_while_it_starts_leaves_no_redis(tmp_path):
    with psutil.Popen([SAMEDEAL, "serve", "--port", "0", "--data-dir", tmp_path]) as server:
        (redis, *_) = eventually(server.children)
        server.terminate()
    assert gone(redis)


async def test_workers_share_a_room_and_a_killed_one_is_replaced(serve, redis_url):
    server = serve("--workers", 2, redis_url=redis_url)
    first, second = workers_of(server)
    async with AsyncExitStack() as stack:

        async def guest(name, avoiding):
            avoiding.suspend()
            try:
                return await stack.enter_async_context(connect(server.url, name))
            finally:
                avoiding.resume()

        ann, bob = await guest("Ann", avoiding=second), await guest("Bob", avoiding=first)
        room = await ann.create_room("golf")
        rooms = room, await bob.join(room.code)
        await room.start()
        runs = [await each.run() for each in rooms]
        await make_moves(runs[0], 3)
        await make_moves(runs[1], 4)
        await room.until(lambda view: (view["round"]["seats"][1]["progress"] or {}).get("seq") == 4)

        def totals():
            values = scrape(server.url)
            return [
                values[f"samedeal_{name}"]
                for name in ("moves_total", "connections", "followed_rooms")
            ]

        await soon(lambda: totals() == [7, 2, 2])

        first.kill()
        await make_moves(runs[0], 2)
        await soon(lambda: totals()[:2] == [9, 2] and len(set(workers_of(server)) - {first}) == 2)

    workers = workers_of(server)
    server.kill()
    await soon(lambda: all(map(gone, workers)))


async def test_logs_are_json_and_hold_no_token_seed_or_name(serve, tmp_path):
    with RedisProcess(tmp_path / "redis", "appendonly no", password="sesame") as redis:
        server = serve(redis_url=redis.url.replace("//", "//:sesame@"))
        async with connect(server.url, "Philippa") as guest:
            room = await guest.solo("golf")
            run = await room.run()
            redis.client.config_set("maxmemory", 1)
            move = asyncio.create_task(make_moves(run, 1))
            await soon(lambda: "store away" in server.output())
            redis.client.config_set("maxmemory", 0)
            await move
            await run.resign()
            seed = get(f"{server.url}/api/runs/{run.id}").json()["seed"]
        server.stop()

    messages = [record["message"] for record in log_records(server)]
    assert {"Redis may lose acknowledged moves", "store away", "store back"} <= set(messages)
    for secret in ("sesame", "Philippa", guest.token.partition(".")[2], seed, room.code):
        assert secret not in server.output()


@pytest.mark.parametrize(
    ("settings", "headers", "status"),
    [
        ({}, {}, 200),
        ({}, {"X-Forwarded-For": "192.0.2.1"}, 403),
        ({"public_url": "https://cards.example"}, {}, 403),
        ({"host": "0.0.0.0"}, {}, 403),
        ({"host": "0.0.0.0"}, {"Authorization": "Bearer"}, 403),
        ({"host": "0.0.0.0", "metrics_token": "open"}, {"Authorization": "Bearer shut"}, 403),
        ({"host": "0.0.0.0", "metrics_token": "open"}, {"Authorization": "Bearer open"}, 200),
    ],
)
def test_metrics_are_private_once_others_can_reach_the_server(open_site, settings, headers, status):
    answer = get(f"{open_site(**settings).url}/metrics", headers=headers)
    assert answer.status_code == status
    assert ("samedeal_moves_total" in answer.text) == (status == 200)
