"""`samedeal serve` says in one line why it cannot start."""

import os
import socket

import pytest
from redis import Redis

from samedeal_protocol.shuffle import SHUFFLE
from samedeal_server.store.records import FORMAT

from ..chaos.redis_process import free_port
from .playing import complaint, samedeal


@pytest.fixture
def refusal(tmp_path):
    def start(*flags, **variables):
        flags = ("--port", 0, "--data-dir", tmp_path / "data", *flags)
        return complaint(samedeal("serve", *flags, env=os.environ | variables))

    return start


def test_a_port_in_use(refusal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_an_unreachable_redis(refusal, workers):
    address = f"127.0.0.1:{free_port()}"
    line = refusal("--redis-url", f"redis://:sesame@{address}", "--workers", workers)
    assert f"Cannot use Redis at redis://{address}" in line
    assert "sesame" not in line


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        (("--workers", 0), {}, "workers"),
        ((), {"SAMEDEAL_TRUSTED_PROXIES": "my proxy"}, "trusted_proxies"),
        (("--redis-url", "redis://:sesame/x@127.0.0.1:1"), {}, "Redis URL is not valid"),
        (("--data-dir", __file__), {}, "Cannot keep data in"),
    ],
)
def test_a_bad_setting(refusal, flags, variables, cause):
    line = refusal(*flags, **variables)
    assert cause in line
    assert "sesame" not in line


def test_a_store_of_a_newer_format_is_left_untouched(refusal, redis_url):
    with Redis.from_url(redis_url) as redis:
        redis.set("samedeal:format", FORMAT + 1)
        changes = redis.info("persistence")["rdb_changes_since_last_save"]
        assert f"holds format {FORMAT + 1}" in refusal("--redis-url", redis_url)
        assert redis.info("persistence")["rdb_changes_since_last_save"] == changes


def test_a_new_shuffle_needs_a_new_store_format():
    """Only the format keeps a server from dealing stored seeds with the wrong shuffle."""
    shuffle_of_format = {1: 1}
    assert shuffle_of_format[FORMAT] == SHUFFLE
