"""What `serve` and `admin` share: where the store is, and settings from flags and environment."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from samedeal_protocol.errors import Rejected

if TYPE_CHECKING:
    from ..settings import Settings

DataDir = Annotated[
    Path | None,
    typer.Option(help="Where the embedded Redis keeps its files.", show_default="your data folder"),
]
RedisUrl = Annotated[str | None, typer.Option(help="Use this Redis instead of the embedded one.")]


def load_settings(**flags: Any) -> Settings:
    """A flag that was given wins over its SAMEDEAL_* variable."""
    from pydantic import ValidationError

    from samedeal_protocol.codec import describe

    from ..settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise Rejected("bad_setting", f"Bad setting {describe(error)}") from None


@contextmanager
def with_redis(settings: Settings) -> Iterator[Settings]:
    """Yield settings that name a Redis, running the embedded one if they did not."""
    from ..store.embedded import embedded_redis

    # By default these end Python on the spot, which would leave a Redis server running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    if settings.redis_url:
        yield settings
    else:
        with embedded_redis(settings.data_dir) as url:
            yield settings.model_copy(update={"redis_url": url})
