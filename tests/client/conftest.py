import pytest

from samedeal_client import connect
from tests.client.relay import relay_to


@pytest.fixture
async def ann(site):
    async with connect(site.url, name="Ann") as client:
        yield client


@pytest.fixture
async def bob(site):
    async with connect(site.url, name="Bob") as client:
        yield client


@pytest.fixture
async def relay(site):
    async with relay_to(site.port) as relay:
        yield relay


@pytest.fixture
async def far(relay):
    """A client whose connections pass through `relay`."""
    async with connect(f"http://127.0.0.1:{relay.port}", name="Far") as client:
        yield client
