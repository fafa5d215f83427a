"""`samedeal admin`, through the command line."""

import asyncio
import gzip
import os

import msgpack
import pytest
from redis import Redis

from samedeal_client import Rejected, connect
from samedeal_server.store.address import open_client
from samedeal_server.store.backup import restore
from samedeal_server.store.embedded import bundled_binary, embedded_redis
from samedeal_server.store.link import Link
from samedeal_server.store.records import FORMAT, RESTORING

from ..chaos.redis_process import RedisProcess
from .playing import complaint, make_moves, samedeal
from .programs import program
from .scraping import get


def admin(*arguments, **options):
    finished = samedeal("admin", *arguments, **options)
    assert finished.returncode == 0, finished.stderr


def contents(url):
    """Every key with its expiry and its value."""
    with Redis.from_url(url) as redis:
        readers = {
            b"string": redis.get,
            b"hash": redis.hgetall,
            b"set": redis.smembers,
            b"list": lambda key: redis.lrange(key, 0, -1),
            b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        }
        return {
            key: (redis.pexpiretime(key), readers[redis.type(key)](key))
            for key in redis.scan_iter()
        }


async def test_hiding_and_striking_can_be_undone(site, redis_url):
    async with connect(site.url, "Ann") as ann:
        run = await ann.daily("golf")
        await run.resign()

    def ranked_after(*arguments):
        admin(*arguments, "--redis-url", redis_url)
        board = get(f"{site.url}/api/leaderboards/daily/golf", params={"date": run.date}).json()
        return [entry["run"] for entry in board["entries"]]

    assert ranked_after("hide", ann.player) == []
    assert ranked_after("unhide", ann.player) == [run.id]
    assert ranked_after("strike", run.id) == []
    assert ranked_after("unstrike", run.id) == [run.id]
    assert "No player" in complaint(samedeal("admin", "hide", "nobody", "--redis-url", redis_url))


async def test_a_backup_taken_during_play_is_restored_and_played_on(serve, tmp_path):
    """From the bundled Valkey, which is all that a PATH with no Redis has, to Redis."""
    file, bare = tmp_path / "cards.backup", os.environ | {"PATH": str(tmp_path)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", bare["PATH"])
        old = serve()
    assert [child.name() for child in old.children()] == ["valkey-server"]

    async with connect(old.url, "Ann") as ann:
        daily = await ann.daily("golf")
        await daily.resign()
        room = await ann.solo("golf")
        run = await room.run()
        await make_moves(run, 5)
        backing_up = asyncio.create_task(
            asyncio.to_thread(admin, "backup", file, "--data-dir", tmp_path / "data", env=bare)
        )
        while not backing_up.done():
            await make_moves(run, 1)
            await asyncio.sleep(0.05)
        await backing_up
    assert file.stat().st_mode & 0o777 == 0o600

    with RedisProcess(tmp_path / "redis", binary=program("redis-server")) as redis:
        admin("restore", file, "--redis-url", redis.url)
        new = serve(redis_url=redis.url)
        async with connect(new.url, token=ann.token) as again:
            resumed = await (await again.join(room.code)).run()
            assert len(resumed.moves) >= 5
            assert resumed.moves == run.moves[: len(resumed.moves)]
            await make_moves(resumed, 2)
            await resumed.resign()
        board = get(f"{new.url}/api/leaderboards/daily/golf", params={"date": daily.date}).json()
        assert [entry["run"] for entry in board["entries"]] == [daily.id]
        refusal = samedeal("admin", "restore", file, "--replace", "--redis-url", redis.url)
        assert "Stop every server" in complaint(refusal)
        new.stop()


@pytest.mark.parametrize("diskless", ["yes", "no"])
def test_a_backup_of_redis_opens_whole_under_valkey(tmp_path, monkeypatch, diskless):
    file, sync = tmp_path / "cards.backup", f"repl-diskless-sync {diskless}"
    binary = program("redis-server")
    with RedisProcess(
        tmp_path / "redis", sync, "repl-diskless-sync-delay 0", binary=binary
    ) as source:
        url = f"{source.url}/3"
        with Redis.from_url(url) as redis:
            redis.set("samedeal:format", FORMAT)
            redis.rpush("samedeal:list", *range(2500), b"\xff\x00")
            redis.zadd("samedeal:board", {str(n): -(10**9) - n for n in range(1500)})
            redis.hset("samedeal:hash", mapping={f"é{n}": n for n in range(700)})
            redis.sadd("samedeal:set", "a", "b")
            redis.mset({f"samedeal:{n}": n for n in range(1200)})
            redis.expire("samedeal:hash", 1000)
            kept = contents(url)
            redis.sadd("samedeal:stock:canfield", "a seed that will be dealt before the restore")
            redis.set("another program's", "key")
        monkeypatch.setenv("PATH", str(tmp_path))
        admin("backup", file, "--redis-url", url)

    admin("restore", file, "--data-dir", tmp_path / "data")
    with embedded_redis(tmp_path / "data") as restored:
        assert contents(restored) == kept


def test_a_backup_of_valkey_is_taken_with_an_older_redis_on_path(tmp_path):
    program("redis-server")
    with embedded_redis(tmp_path / "data", bundled_binary()):
        admin("backup", tmp_path / "cards.backup", "--data-dir", tmp_path / "data")
    assert (tmp_path / "cards.backup").exists()


def write_backup(path, version=FORMAT, key=b"samedeal:new"):
    records = [("samedeal backup", version), (key, b"string", -1, [b"1"])]
    path.write_bytes(gzip.compress(b"".join(map(msgpack.packb, records))))
    return path


def test_nothing_is_overwritten_unasked(redis_url, tmp_path):
    file, where = write_backup(tmp_path / "cards.backup"), ("--redis-url", redis_url)
    with Redis.from_url(redis_url) as redis:
        redis.mset({"samedeal:format": FORMAT, "samedeal:old": 1, "another program's": 1})
        before = contents(redis_url), file.read_bytes()
        assert "--replace" in complaint(samedeal("admin", "restore", file, *where))
        assert "--replace" in complaint(samedeal("admin", "backup", file, *where))
        assert (contents(redis_url), file.read_bytes()) == before

        redis.set("samedeal:format", RESTORING)
        assert "restore has not finished" in complaint(samedeal("serve", "--port", 0, *where))
        admin("restore", file, "--replace", *where)
        assert {*redis.keys()} == {b"samedeal:format", b"samedeal:new", b"another program's"}
        assert int(redis.get("samedeal:format")) == FORMAT


def test_a_mistyped_data_folder_is_not_backed_up_as_empty(tmp_path):
    finished = samedeal("admin", "backup", tmp_path / "file", "--data-dir", tmp_path / "dta")
    assert "There is no store" in complaint(finished)
    assert list(tmp_path.iterdir()) == []


def truncated(path):
    path.write_bytes(write_backup(path).read_bytes()[:-6])


@pytest.mark.parametrize(
    ("write", "store_format", "cause"),
    [
        (truncated, FORMAT, "not a whole Samedeal backup"),
        (lambda path: path.write_text("notes"), FORMAT, "not a whole Samedeal backup"),
        (lambda path: write_backup(path, key=b"other"), FORMAT, "not a whole Samedeal backup"),
        (lambda path: write_backup(path, FORMAT + 1), FORMAT, f"has format {FORMAT + 1}"),
        (write_backup, FORMAT + 1, "newer format"),
    ],
)
async def test_a_restore_that_is_refused_changes_nothing(
    redis_url, tmp_path, write, store_format, cause
):
    write(tmp_path / "file")
    async with open_client(redis_url) as redis:
        await redis.mset({"samedeal:format": store_format, "samedeal:old": 1})
        before = contents(redis_url)
        with pytest.raises(Rejected, match=cause):
            await restore(Link(redis), tmp_path / "file", replace=True)
    assert contents(redis_url) == before
