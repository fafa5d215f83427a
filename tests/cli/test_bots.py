import asyncio
import subprocess

import pytest

from samedeal_client import connect
from samedeal_server.cli.bots import locate
from tests.client.races import cards
from tests.servers import SAMEDEAL


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("BCDFGH", "default"),
        ("https://cards.example/r/BCDFGH", "https://cards.example"),
        (" http://[::1]:8000/r/BCDFGH/watch?from=chat ", "http://[::1]:8000"),
        ("localhost:8000/r/BCDFGH#top", "http://localhost:8000"),
    ],
)
def test_a_room_is_found_from_its_link_or_its_code(typed, url):
    assert locate(typed, "default") == (url, "BCDFGH")


async def test_bots_play_round_after_round_and_leave_when_stopped(site):
    async with connect(site.url, name="Ann") as ann:
        room = await ann.create_room("golf", seconds=60)
        link = f"{site.url}/r/{room.code}"
        bots = await asyncio.create_subprocess_exec(
            SAMEDEAL, "bots", link, "--count", "2", "--level", "hard", stdout=subprocess.PIPE
        )
        try:
            async with asyncio.timeout(60):
                view = await room.until(lambda view: len(view["members"]) == 3)
                assert [member["racer"] for member in view["members"]] == ["human", "bot", "bot"]
                await room.start()
                await cards(site, room)
                await room.until(lambda view: view["round"]["seats"][1]["progress"])
                site.advance(61_000)
                await room.until(lambda view: view["phase"] == "results")
                await room.rematch()
                view = await room.until(lambda view: view["round"]["number"] == 2)
                assert len(view["round"]["seats"]) == 3
        finally:
            bots.terminate()
            printed, _ = await bots.communicate()
        assert bots.returncode == 0
        assert f"Hard bot 2 joined room {room.code}." in printed.decode()
        await asyncio.wait_for(room.until(lambda view: len(view["members"]) == 1), 10)


@pytest.mark.parametrize(
    ("path", "cause"), [("/r/BBBBBB", "No room has that code"), ("/boards", "not a room's link")]
)
def test_a_wrong_room_fails_in_one_line(site, path, cause):
    command = [SAMEDEAL, "bots", site.url + path]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
