"""docker-compose.yml as Compose reads it, and its proxy's configuration run without Docker."""

import asyncio
import os
import ssl
import subprocess
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

import httpx
import pytest
import yaml

from samedeal_client import connect
from samedeal_server.settings import Settings

from ..chaos.redis_process import free_port
from ..servers import eventually
from .playing import make_moves
from .programs import program
from .scraping import get

ROOT = Path(__file__).parents[2]


def compose(*extra_files, **variables):
    files = [part for name in ("docker-compose.yml", *extra_files) for part in ("-f", name)]
    command = [program("docker-compose"), *files, "config"]
    env = {"PATH": os.environ["PATH"]} | variables
    return yaml.safe_load(subprocess.check_output(command, cwd=ROOT, env=env))


def settings_of(service):
    variables = service["environment"].items()
    return Settings(
        **{name.removeprefix("SAMEDEAL_").lower(): value for name, value in variables if value}
    )


def test_compose_exposes_only_the_proxy_and_trusts_only_it():
    config = compose()
    services = config["services"]
    proxy, redis = services["proxy"], services["redis"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert all("127.0.0.1" in str(port) for port in proxy["ports"])
    assert all(config["networks"][name]["internal"] for name in redis["networks"])
    assert not proxy["networks"].keys() & redis["networks"].keys()
    assert "--appendonly yes --appendfsync always" in " ".join(redis["command"])
    assert redis["volumes"]

    address = proxy["networks"]["front"]["ipv4_address"]
    assert ip_address(address) not in ip_network(
        config["networks"]["front"]["ipam"]["config"][0]["ip_range"]
    )
    for upstream in proxy["environment"]["SERVERS"].split():
        settings = settings_of(services[upstream.removesuffix(":8000")])
        assert settings.trusted_proxies == [ip_network(address)]
        assert settings.metrics_token is None


def test_compose_serves_a_domain_over_https():
    services = compose("deploy/https.yml", SAMEDEAL_DOMAIN="cards.example")["services"]
    assert services["proxy"]["environment"]["SITE"] == "cards.example"
    assert "443" in str(services["proxy"]["ports"])
    for name in ("server1", "server2"):
        assert settings_of(services[name]).public_url == "https://cards.example"


@pytest.fixture
def deployment(serve, redis_url, tmp_path):
    """For an IP address, Caddy signs its own certificate and asks nobody outside."""
    caddy, site = program("caddy"), f"https://127.0.0.1:{free_port()}"
    settings = {"public_url": site, "trusted_proxies": "127.0.0.1", "wrong_codes_per_hour": 1}
    servers = [serve(redis_url=redis_url, metrics_token="open", **settings) for _ in range(2)]
    env = {
        "SITE": site,
        "SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
        "BIND": "127.0.0.1",
        "HTTP_PORT": str(free_port()),
        "HOME": str(tmp_path),
    }
    command = [caddy, "run", "--config", ROOT / "deploy/Caddyfile"]
    with subprocess.Popen(command, env=env) as proxy:
        try:

            def trust():
                assert proxy.poll() is None
                with suppress(OSError, httpx.TransportError):
                    root = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt"
                    context = ssl.create_default_context(cafile=root)
                    return httpx.get(f"{site}/readyz", verify=context).is_success and context
                return None

            yield site, eventually(trust), servers
        finally:
            proxy.kill()


async def test_a_race_over_https_goes_on_through_a_rolling_restart(deployment):
    site, trusting, servers = deployment

    def status(path, source, **headers):
        transport = httpx.HTTPTransport(verify=trusting, local_address=source)
        with httpx.Client(transport=transport, headers=headers) as web:
            return web.get(site + path).status_code

    assert status("/metrics", "127.0.0.2", Authorization="Bearer open") == 404
    # Each server allows an address one wrong code, whatever that address claims to be.
    guesses = [
        status("/api/rooms/BBBBBB", "127.0.0.2", **{"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(3)
    ]
    assert (guesses[0], 429 in guesses) == (404, True)
    assert status("/api/rooms/BBBBBB", "127.0.0.3") == 404

    async with connect(site, "Ann", ssl=trusting) as ann, connect(site, "Bob", ssl=trusting) as bob:
        room = await ann.create_room("golf")
        rooms = room, await bob.join(room.code)
        await room.start()
        runs = [await each.run() for each in rooms]

        def roll():
            for server in servers:
                assert server.stop() == 0
                server.start()

        rolling = asyncio.create_task(asyncio.to_thread(roll))
        while not rolling.done():
            await asyncio.gather(*(make_moves(run, 1) for run in runs), asyncio.sleep(0.1))
        await rolling
        for run in runs:
            await run.resign()

    for run in runs:
        assert get(f"{servers[0].url}/api/runs/{run.id}").json()["moves"] == run.moves
