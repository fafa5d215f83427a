"""A real Sentinel failover, with a password and TLS, to a replica that has fallen behind."""

import asyncio
from contextlib import AsyncExitStack, ExitStack
from types import SimpleNamespace

import pytest

from samedeal_client import connect
from samedeal_server.settings import Settings
from samedeal_server.store import StoreAway, open_store

from ..client.races import rejected
from ..ops.playing import make_moves, soon
from ..ops.programs import Certificate, program
from ..ops.scraping import logged_errors
from ..servers import PATIENCE_S, eventually
from .redis_process import RedisProcess

PASSWORD = "p@ss/word"
QUOTED = "p%40ss%2Fword"


@pytest.fixture
def trio(tmp_path):
    tls = Certificate(tmp_path)
    with ExitStack() as stack:

        def start(name, *config, password=PASSWORD, **options):
            options |= {"password": password, "tls": tls, "binary": program("redis-server")}
            return stack.enter_context(RedisProcess(tmp_path / name, *config, **options))

        primary = start("primary", "repl-diskless-sync-delay 0")
        replica = start("replica", f"replicaof 127.0.0.1 {primary.port}", f"masterauth {PASSWORD}")
        eventually(lambda: replica.client.info("replication")["master_link_status"] == "up")
        sentinel = start(
            "sentinel",
            f"sentinel monitor cards 127.0.0.1 {primary.port} 1",
            f"sentinel auth-pass cards {PASSWORD}",
            "sentinel down-after-milliseconds cards 1500",
            "sentinel failover-timeout cards 3000",
            sentinel=True,
            password="lookout",
        )
        eventually(lambda: sentinel.client.sentinel_slaves("cards"))
        url = f"rediss+sentinel://:{QUOTED}@127.0.0.1:{sentinel.port}/cards"
        url += f"?ssl_ca_certs={tls.path}&sentinel_password=lookout"
        yield SimpleNamespace(primary=primary, replica=replica, url=url)


def fall_behind(trio):
    assert trio.primary.client.set("caught", "up")
    eventually(lambda: trio.replica.client.get("caught"))
    trio.replica.client.config_set("masterauth", "wrong")
    trio.primary.client.client_kill_filter(_type="replica")


async def test_everyone_is_put_right_after_a_failover_loses_writes(trio, serve):
    server = serve(redis_url=trio.url)
    async with AsyncExitStack() as stack, asyncio.timeout(2 * PATIENCE_S):
        ann, bob, cat, dan, eve, fay = [
            await stack.enter_async_context(connect(server.url, name))
            for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
        ]
        busy, idle, ended = [await (await each.solo("golf")).run() for each in (ann, bob, fay)]
        race = await cat.create_room("golf")
        for run in (busy, idle):
            await make_moves(run, 3)

        fall_behind(trio)
        await race.start()
        lost_round = await race.run()
        lost_daily = await dan.daily("golf")
        lost_room = await (await eve.solo("golf")).run()
        for run in (busy, idle, lost_round, lost_daily, lost_room):
            await make_moves(run, 4)
        await ended.resign()
        trio.primary.kill()

        # Moves that the replica lacks are sent again, whether or not their player moves again.
        await make_moves(busy, 1)
        assert trio.replica.client.info("replication")["role"] == "master"
        async with open_store(trio.url, Settings().retention) as store:
            for run, count in ((busy, 8), (idle, 7)):
                while (stored := await store.runs.read(run.id)).length < count:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                assert [move for _, move in stored.moves] == run.moves

        await soon(lambda: not ended.over)
        await ended.resign()

        # A run that the replica never had ends plainly, and its player can begin again.
        for run, code in (
            (lost_round, "run_over"),
            (lost_daily, "run_over"),
            (lost_room, "unknown_room"),
        ):
            with rejected(code):
                await run.finished()
        await race.start()
        await make_moves(await race.run(), 1)
        await make_moves(await dan.daily("golf"), 1)
    assert logged_errors(server) == []


async def test_a_wrong_service_name_is_reported_without_the_passwords(trio):
    with pytest.raises(StoreAway, match="No master found for 'dice'") as refusal:
        async with open_store(trio.url.replace("/cards", "/dice"), Settings().retention):
            pass
    assert "lookout" not in str(refusal.value)
    assert "word" not in str(refusal.value).replace("password", "")
