"""From a Redis URL to a client."""

from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

TIMEOUT_S = 3
SENTINEL_PORT = 26379


def open_client(url: str) -> Redis:
    """Besides redis-py's own URLs, take ``redis[s]+sentinel://[auth@]host,host/service[/db]``."""
    # A silent retry could apply a command twice; each caller knows whether that is safe.
    options: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "socket_timeout": TIMEOUT_S,
        "socket_connect_timeout": TIMEOUT_S,
    }
    parts = urlsplit(url)
    scheme, _, sentinel = parts.scheme.partition("+")
    if sentinel != "sentinel":
        return Redis.from_url(url, **options)

    auth, _, hosts = parts.netloc.rpartition("@")
    service, _, db = parts.path.strip("/").partition("/")
    options |= parse_url(f"{scheme}://{auth}@/{db}?{parts.query}")
    options["ssl"] = options.pop("connection_class", None) is not None
    sentinel_options = options | {"db": 0}
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    sentinels = [(each.hostname or "", each.port or SENTINEL_PORT) for each in addresses]
    client: Redis = Sentinel(sentinels, sentinel_kwargs=sentinel_options, **options).master_for(
        service
    )
    return client


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
