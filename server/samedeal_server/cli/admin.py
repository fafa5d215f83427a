"""``samedeal admin``: it works beside a running server, or with none."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import DataDir, RedisUrl, load_settings, with_redis

if TYPE_CHECKING:
    from ..settings import Settings
    from ..store import Store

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


@contextmanager
def reach_redis(data_dir: Path | None, redis_url: str | None) -> Iterator[Settings]:
    """Like `with_redis`, but share the embedded server of a `serve` that is running."""
    from ..store.embedded import DataInUse, running_url

    settings = load_settings(data_dir=data_dir, redis_url=redis_url)
    with ExitStack() as stack:
        try:
            settings = stack.enter_context(with_redis(settings))
        except DataInUse:
            settings = settings.model_copy(update={"redis_url": running_url(settings.data_dir)})
        yield settings


def _act(
    data_dir: Path | None, redis_url: str | None, action: Callable[[Store, int], Awaitable[None]]
) -> None:
    import asyncio

    from ..store import open_store

    async def act(settings: Settings) -> None:
        assert settings.redis_url
        async with open_store(settings.redis_url, settings.retention) as store:
            await action(store, int(await store.probe()))

    with reach_redis(data_dir, redis_url) as settings:
        asyncio.run(act(settings))
