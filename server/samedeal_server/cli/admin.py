"""``samedeal admin``: it works beside a running server, or with none."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from samedeal_protocol.errors import Rejected

from .options import DataDir, RedisUrl, load_settings, with_redis

if TYPE_CHECKING:
    from ..settings import Settings
    from ..store import Store

T = TypeVar("T")

admin = typer.Typer(help="Look after the boards and the store.", no_args_is_help=True)

PlayerId = Annotated[str, typer.Argument(help="The `player` of a leaderboard entry.")]
RunId = Annotated[str, typer.Argument(help="The `run` of a leaderboard entry.")]


@admin.command()
def hide(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Keep a player off every public board, now and in future."""
    from ..play.moderation import set_hidden

    _act(data_dir, redis_url, lambda store, now_at: set_hidden(store, player, True, now_at))
    print(f"Hidden. To undo: samedeal admin unhide {player}")


@admin.command()
def unhide(player: PlayerId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Give a hidden player their rows back."""
    from ..play.moderation import set_hidden

    _act(data_dir, redis_url, lambda store, now_at: set_hidden(store, player, False, now_at))
    print("The player is back on the boards.")


@admin.command()
def strike(run: RunId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Take one run off the public boards."""
    from ..play.moderation import set_struck

    _act(data_dir, redis_url, lambda store, now_at: set_struck(store, run, True, now_at))
    print(f"Struck. To undo: samedeal admin unstrike {run}")


@admin.command()
def unstrike(run: RunId, data_dir: DataDir = None, redis_url: RedisUrl = None) -> None:
    """Put a struck run back."""
    from ..play.moderation import set_struck

    _act(data_dir, redis_url, lambda store, now_at: set_struck(store, run, False, now_at))
    print("The run counts again.")


@admin.command()
def backup(
    file: Path,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE.")] = False,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Copy the whole store, as it is at one instant, to a file. Races go on meanwhile."""
    from ..store.backup import back_up

    with _plain_errors(f"Cannot back up to {file}"):
        keys = _act(
            data_dir, redis_url, lambda store, _: back_up(store.link, file, replace=replace)
        )
    print(f"Wrote {keys:,} keys to {file}. Keep it private: it holds the seeds of open deals.")


@admin.command()
def restore(
    file: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the store holds.")
    ] = False,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Fill the store from a backup. Stop every server first."""
    import asyncio

    from ..store import backup
    from ..store.address import open_client
    from ..store.link import Link

    async def fill(url: str | None) -> int:
        assert url
        # Not `open_store`, which refuses what an interrupted restore has left.
        async with open_client(url, backup.BULK_TIMEOUT_S) as redis:
            return await backup.restore(Link(redis), file, replace=replace)

    settings = load_settings(data_dir=data_dir, redis_url=redis_url)
    with _plain_errors(f"Cannot restore {file}"), with_redis(settings) as settings:
        print(f"Restored {asyncio.run(fill(settings.redis_url)):,} keys.")


@contextmanager
def _plain_errors(what: str) -> Iterator[None]:
    from redis import RedisError

    try:
        yield
    except (OSError, RedisError) as error:
        raise Rejected("store_away", f"{what}: {getattr(error, 'strerror', error)}") from None


@contextmanager
def _reach_redis(data_dir: Path | None, redis_url: str | None) -> Iterator[Settings]:
    """Like `with_redis`, but share the embedded server of a `serve` that is running."""
    from ..store.embedded import DataInUse, has_store, running_url

    settings = load_settings(data_dir=data_dir, redis_url=redis_url)
    if not settings.redis_url and not has_store(settings.data_dir):
        message = f"There is no store in {settings.data_dir}. Give --data-dir or --redis-url."
        raise Rejected("not_found", message)
    with ExitStack() as stack:
        try:
            settings = stack.enter_context(with_redis(settings))
        except DataInUse:
            settings = settings.model_copy(update={"redis_url": running_url(settings.data_dir)})
        yield settings


def _act(
    data_dir: Path | None, redis_url: str | None, action: Callable[[Store, int], Awaitable[T]]
) -> T:
    import asyncio

    from ..store import open_store

    async def act(settings: Settings) -> T:
        assert settings.redis_url
        async with open_store(settings.redis_url, settings.retention) as store:
            return await action(store, int(await store.probe()))

    with _reach_redis(data_dir, redis_url) as settings:
        return asyncio.run(act(settings))
