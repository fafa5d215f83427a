import asyncio
from random import Random

import pytest

from samedeal_client.bots import play_run
from samedeal_protocol.bots import ghost_moves
from samedeal_protocol.shuffle import seeded_shoe
from tests.client.races import cards


@pytest.mark.parametrize(
    ("game", "seed", "ending"),
    [("golf", "example", "time"), ("canfield", "3", "won"), ("canfield", "0", "resigned")],
)
async def test_a_socket_bot_plays_just_as_a_ghost_would(site, ann, game, seed, ending):
    async def sleep(seconds):
        await asyncio.to_thread(site.advance, round(seconds * 1000))

    site.stock(seed, game=game)
    room = await ann.create_room(game, seed=seed if game == "golf" else None)
    await room.start()
    (run,) = await cards(site, room)
    result = await play_run(run, "easy", Random(0), sleep)
    ghost = ghost_moves(run.game, seeded_shoe(seed), "easy", 10**9, Random(0))
    assert result["ending"] == ending
    assert len(run.moves) > 20
    assert run.moves == [next(ghost)[1] for _ in run.moves]
