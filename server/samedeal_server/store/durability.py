"""Whether a Redis that someone else configured keeps what it has acknowledged."""

import logging
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError

log = logging.getLogger(__name__)

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


async def warn_if_forgetful(redis: Redis) -> None:
    # A hosted Redis may refuse CONFIG.
    with suppress(RedisError):
        actual = await redis.config_get(*DURABLE)
        if wanted := [
            f"{name} {value}" for name, value in DURABLE.items() if actual.get(name) != value
        ]:
            log.warning("Redis may lose acknowledged moves", extra={"set": wanted})
