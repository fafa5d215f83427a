"""Backups: the whole store at one instant, in a file that does not depend on the Redis version.

The file is gzipped msgpack: a header, then ``(key, type, expiry, items)`` for each key.
"""

# This runs in a command of its own, so blocking on a file holds up nobody.
# ruff: noqa: ASYNC230, ASYNC240

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import msgpack
from redis.asyncio import Redis

from samedeal_protocol.errors import Rejected

from .address import open_client
from .embedded import bundled_binary, embedded_redis
from .link import Link
from .records import FORMAT, RESTORING

BULK_TIMEOUT_S = 600
"""One key can be a board of a million rows."""
_HEADER = "samedeal backup"
_PREFIX = b"samedeal:"
_FORMAT_KEY = b"samedeal:format"
_LEFT_OUT = (_FORMAT_KEY, b"samedeal:stock:")
"""Stocked deals are dealt, and their seeds made public, between a backup and its restore."""
_ANY_DATABASES = "1024"
"""A snapshot holds all of a server's databases, and opens only where each has a place."""
_BATCH = 1_000
_CHUNK_BYTES = 2**20

_WRITERS = {b"string": "SET", b"list": "RPUSH", b"set": "SADD", b"hash": "HSET", b"zset": "ZADD"}
_READ_PAGE = """
local readers = {
  string = { "MGET" }, list = { "LRANGE", 0, -1 }, set = { "SMEMBERS" }, hash = { "HGETALL" },
  zset = { "ZRANGE", 0, -1, "WITHSCORES" },
}
local cursor, keys = unpack(redis.call("SCAN", ARGV[1], "MATCH", ARGV[2], "COUNT", ARGV[3]))
local entries = {}
for _, key in ipairs(keys) do
  local kind = redis.call("TYPE", key).ok
  local items = redis.call(readers[kind][1], key, unpack(readers[kind], 2))
  if kind == "zset" then
    for i = 1, #items, 2 do items[i], items[i + 1] = items[i + 1], items[i] end
  end
  entries[#entries + 1] = { key, kind, redis.call("PEXPIRETIME", key), items }
end
return { cursor, entries }
"""


class _Entry(NamedTuple):
    key: bytes
    kind: bytes
    expires_at: int
    items: list[bytes]
    """The arguments of the command that writes them."""


async def back_up(link: Link, path: Path, *, replace: bool) -> int:
    """Return the number of keys written.

    Reading a live store key by key would mix instants, and reading it in one script would stop
    every race. So Redis forks a snapshot, as for a replica, and a scratch server reads that.
    """
    if path.exists() and not replace:
        raise Rejected("bad_setting", f"{path} exists. Give another name, or --replace.")
    with tempfile.TemporaryDirectory(prefix=".samedeal-", dir=path.parent) as scratch:
        folder, draft = Path(scratch), Path(scratch, "backup")
        with (folder / "dump.rdb").open("wb") as snapshot:
            await _download_snapshot(link.redis, snapshot)
        db = link.redis.connection_pool.connection_kwargs.get("db", 0)
        with _scratch_server(folder) as url, draft.open("wb") as file:
            draft.chmod(0o600)
            async with open_client(f"{url}?db={db}", BULK_TIMEOUT_S) as copy:
                count = await _export(copy, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return count


async def restore(link: Link, path: Path, *, replace: bool) -> int:
    """Return the number of keys read. Nothing changes until the whole file has been checked."""
    redis, count = link.redis, sum(1 for _ in _entries(path))
    ((_, servers),) = await redis.pubsub_numsub(link.channel)
    if servers:
        raise Rejected("busy", "A server is using that Redis. Stop every server, then restore.")
    if int(await redis.get(_FORMAT_KEY) or FORMAT) > FORMAT:
        raise Rejected("bad_setting", "The store has a newer format. Nothing was changed.")
    old = [key async for key in redis.scan_iter(_PREFIX + b"*", _BATCH) if key != _FORMAT_KEY]
    if old and not replace:
        raise Rejected("bad_setting", "The store is not empty. To discard it, give --replace.")

    await redis.set(_FORMAT_KEY, RESTORING)
    for start in range(0, len(old), _BATCH):
        await redis.unlink(*old[start : start + _BATCH])
    entries = _entries(path)
    while batch := list(islice(entries, _BATCH)):
        async with redis.pipeline(transaction=False) as pipeline:
            for key, kind, expires_at, items in batch:
                for start in range(0, len(items), _BATCH):
                    pipeline.execute_command(_WRITERS[kind], key, *items[start : start + _BATCH])
                if expires_at > 0:
                    pipeline.pexpireat(key, expires_at)
            await pipeline.execute()
    await redis.set(_FORMAT_KEY, FORMAT)
    return count


async def _download_snapshot(redis: Redis, file: IO[bytes]) -> None:
    connection = await redis.connection_pool.get_connection()  # type: ignore[no-untyped-call]
    try:
        await connection.send_command("REPLCONF", "capa", "eof", "rdb-only", "1")
        await connection.read_response()
        await connection.send_command("SYNC")
        # What follows is the replication protocol, which redis-py does not parse.
        stream = connection._reader
        while (head := await stream.readline()) == b"\n":
            pass
        if not head.startswith(b"$"):
            cause = head.decode(errors="replace").strip("-\r\n") or "it hung up"
            raise Rejected("store_away", f"Redis gave no snapshot: {cause}")
        # The snapshot either has a length or ends with a mark, which does no harm in the file.
        mark = head[5:].strip() if head.startswith(b"$EOF:") else None
        tail = b""
        while not tail.endswith(mark) if mark else file.tell() < int(head[1:]):
            if not (chunk := await stream.read(_CHUNK_BYTES)):
                raise Rejected("store_away", "Redis hung up in the middle of its snapshot.")
            file.write(chunk)
            tail = tail[-len(head) :] + chunk
    finally:
        await connection.disconnect()
        await redis.connection_pool.release(connection)


@contextmanager
def _scratch_server(folder: Path) -> Iterator[str]:
    """Open the snapshot. The server on PATH may be older than the one that wrote it."""
    settings = {"appendonly": "no", "databases": _ANY_DATABASES}
    with ExitStack() as stack:
        try:
            url = stack.enter_context(embedded_redis(folder, **settings))
        except Rejected:
            url = stack.enter_context(embedded_redis(folder, bundled_binary(), **settings))
        yield url


async def _export(copy: Redis, file: IO[bytes]) -> int:
    read_page, cursor, seen = copy.register_script(_READ_PAGE), b"0", set()
    with gzip.open(file, "wb", compresslevel=3) as output:
        output.write(msgpack.packb((_HEADER, FORMAT)))
        while True:
            cursor, entries = await read_page(args=(cursor, _PREFIX + b"*", _BATCH))
            for key, *rest in entries:
                # SCAN may repeat a key, and a list restored twice would be twice as long.
                if key not in seen and not key.startswith(_LEFT_OUT):
                    seen.add(key)
                    output.write(msgpack.packb((key, *rest)))
            if cursor == b"0":
                return len(seen)


def _entries(path: Path) -> Iterator[_Entry]:
    try:
        with gzip.open(path) as file:
            records = msgpack.Unpacker(file, max_buffer_size=2**31 - 1)
            title, stored_format = next(records, (None, None))
            if title != _HEADER:
                raise ValueError
            if stored_format != FORMAT:
                message = f"{path} has format {stored_format} and this version reads {FORMAT}."
                raise Rejected("bad_setting", f"{message} Nothing was changed.")
            for entry in map(_Entry._make, records):
                if not entry.key.startswith(_PREFIX) or entry.kind not in _WRITERS:
                    raise ValueError
                yield entry
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, AttributeError):
        message = f"{path} is not a whole Samedeal backup. Nothing was changed."
        raise Rejected("malformed", message) from None
