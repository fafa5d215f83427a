"""On a full disk Redis exits without a word to its clients. For the embedded one, we can look."""

import shutil
from contextlib import suppress
from pathlib import Path

from redis.asyncio import Redis

from .embedded import running_url
from .link import Link, StoreAway

_FULL_BYTES = 2**20


class _EmbeddedLink(Link):
    def __init__(self, redis: Redis, data_dir: Path) -> None:
        super().__init__(redis)
        self._data_dir = data_dir

    def lost(self, cause: str) -> StoreAway:
        with suppress(OSError):
            if shutil.disk_usage(self._data_dir).free < _FULL_BYTES:
                # MISCONF is how Redis says so itself, under the settings that let it stay up.
                cause = f"MISCONF The disk of {self._data_dir} is full. {cause}"
        return super().lost(cause)


def link_to(redis: Redis, url: str, data_dir: Path | None) -> Link:
    """A link that names a full disk, if `url` is the embedded server of `data_dir`."""
    with suppress(OSError):
        if data_dir and url == running_url(data_dir):
            return _EmbeddedLink(redis, data_dir)
    return Link(redis)
