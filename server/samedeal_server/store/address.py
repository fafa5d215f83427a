"""From a Redis URL to a client."""

from typing import Any
from urllib.parse import parse_qsl, urlsplit

from redis.asyncio import Redis, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from samedeal_protocol.errors import Rejected

TIMEOUT_S = 3
SENTINEL_PORT = 26379


def open_client(url: str, timeout_s: float = TIMEOUT_S) -> Redis:
    """Besides redis-py's own URLs, take ``redis[s]+sentinel://[auth@]host,host/service[/db]``."""
    # A silent retry could apply a command twice; each caller knows whether that is safe.
    options: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "socket_timeout": timeout_s,
        "socket_connect_timeout": TIMEOUT_S,
    }
    try:
        sentinel = urlsplit(url).scheme.endswith("+sentinel")
        client = _through_sentinel(url, options) if sentinel else Redis.from_url(url, **options)
        # An unknown option is otherwise noticed only by the first call.
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RedisError):
        # The cause would quote part of the URL, which may be the password.
        raise Rejected(
            "bad_setting",
            "The Redis URL is not valid. Write it as redis://[:PASSWORD@]HOST[:PORT][/DB], "
            "with any punctuation in the password percent-encoded.",
        ) from None
    return client


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _through_sentinel(url: str, options: dict[str, Any]) -> Redis:
    parts = urlsplit(url)
    auth, _, hosts = parts.netloc.rpartition("@")
    service, _, db = parts.path.strip("/").partition("/")
    options |= parse_url(f"{parts.scheme.partition('+')[0]}://{auth}@/{db}?{parts.query}")
    options["ssl"] = options.pop("connection_class", None) is not None
    options.pop("sentinel_password", None)

    sentinel_options = options | {"db": 0}
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    if "sentinel_password" in query:
        sentinel_options |= {"username": None, "password": query["sentinel_password"] or None}
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    sentinels = [(each.hostname or "", each.port or SENTINEL_PORT) for each in addresses]
    client: Redis = Sentinel(sentinels, sentinel_kwargs=sentinel_options, **options).master_for(
        service
    )
    return client
