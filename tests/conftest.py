import pytest
from redis import Redis

from samedeal_server.store.embedded import embedded_redis

from .servers import ServeProcess, Site


@pytest.fixture(scope="session")
def _shared_redis(tmp_path_factory):
    with embedded_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(_shared_redis):
    """A real Redis, emptied."""
    with Redis.from_url(_shared_redis) as client:
        client.flushall()
    return _shared_redis


@pytest.fixture
def open_site(redis_url, caplog):
    """Starts servers that share one Redis. Anything that they log as an error fails the test."""
    sites = []

    def start(**settings):
        sites.append(Site(settings.pop("redis_url", redis_url), **settings))
        return sites[-1].start()

    yield start
    for site in sites:
        site.stop()
        site.redis.close()
    records = [*caplog.get_records("call"), *caplog.records]
    assert not [record for record in records if record.levelname == "ERROR"]


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture
def serve(tmp_path):
    """Starts `samedeal serve` processes: `serve("--workers", 2, redis_url=url)`."""
    processes = []

    def start(*flags, **settings):
        processes.append(ServeProcess(tmp_path, *flags, **settings))
        return processes[-1].start()

    yield start
    for process in processes:
        process.clean_up()
