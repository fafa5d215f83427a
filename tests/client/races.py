"""Steps that the client's tests share."""

import asyncio
from contextlib import contextmanager

import pytest

from samedeal_client import Rejected

COUNTDOWN_MS = 3000


@contextmanager
def rejected(code):
    with pytest.raises(Rejected) as refusal:
        yield
    assert refusal.value.code == code


async def cards(site, *rooms):
    """Skip the countdown of a round that has been asked for, and return each room's run."""
    for room in rooms:
        await room.until(lambda view: view["phase"] == "racing")
    site.advance(COUNTDOWN_MS)
    return await asyncio.gather(*(room.run() for room in rooms))


async def solo_run(client):
    return await (await client.solo("golf")).run()
