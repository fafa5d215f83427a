from contextlib import AsyncExitStack
from datetime import UTC, datetime

import httpx
import pytest
import websockets

from samedeal_client import connect

from .wire import Wire

NOON = datetime(2031, 3, 12, 12, tzinfo=UTC)
"""A Wednesday, well away from midnight."""


@pytest.fixture
def open_site(open_site):
    def start(**settings):
        site = open_site(**{"journal_interval_ms": 1, "min_move_ms": 0} | settings)
        site.advance_to(NOON)
        return site

    return start


@pytest.fixture
async def stack(open_site):
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def guest(request, stack):
    """Connects a client, to `site` unless told where."""

    async def enter(name=None, at=None, **options):
        url = (at or request.getfixturevalue("site")).url
        return await stack.enter_async_context(connect(url, name, **options))

    return enter


@pytest.fixture
def wire(request, stack):
    """Opens a bare socket, and says hello if given a name or a token."""

    async def enter(at=None, **hello):
        url = (at or request.getfixturevalue("site")).url.replace("http", "ws") + "/ws"
        wire = Wire(await stack.enter_async_context(websockets.connect(url, max_queue=None)))
        return await wire.hello(**hello) if hello else wire

    return enter


@pytest.fixture
async def http(site):
    async with httpx.AsyncClient(base_url=site.url, verify=False) as client:
        yield client
