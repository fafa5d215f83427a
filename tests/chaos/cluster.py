"""Real `samedeal serve` processes on one real Redis."""

import asyncio
from contextlib import ExitStack, contextmanager

from ..ops.scraping import logged_errors
from ..servers import ServeProcess
from .redis_process import RedisProcess

# Every racer comes from one address.
_SETTINGS = {
    "guests_per_hour": 10**6,
    "rounds_per_hour": 10**6,
    "requests_per_minute": 10**6,
    "solver_workers": 1,
    "stock_deals": 20,
}


class Cluster:
    def __init__(self, redis, servers):
        self.redis = redis
        self.servers = servers
        self.listed = list(servers)
        """Those that a load balancer would try. A dead one stays listed until it is restarted."""
        self._past_errors = []

    async def restart(self, server):
        """Start a server that has stopped, and list it once it is ready."""
        self.listed.remove(server)
        self._past_errors += logged_errors(server)
        await asyncio.to_thread(server.start)
        self.listed.append(server)

    def errors(self):
        return self._past_errors + [error for each in self.servers for error in logged_errors(each)]


@contextmanager
def running_cluster(folder, size, **settings):
    with ExitStack() as stack:
        redis = stack.enter_context(RedisProcess(folder / "redis"))
        settings = _SETTINGS | settings | {"redis_url": redis.url}
        servers = [ServeProcess(folder, **settings) for _ in range(size)]
        for server in servers:
            stack.callback(server.start().clean_up)
        yield Cluster(redis, servers)
