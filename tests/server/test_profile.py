"""A player's own record."""

import pytest

from samedeal_client import Rejected

from ..servers import eventually
from .plays import HOUR_MS, bearer, finish_daily, gather_room, score


async def test_bests_streaks_history_and_the_download(guest, http):
    ann = await guest("Ann")
    daily = await finish_daily(ann, 5)
    solo = await score(await (await ann.solo("golf")).run(), 2)
    await solo.resign()
    export = (await http.get("/api/me/export", headers=bearer(ann))).json()
    assert [result["run"] for result in export["history"]] == [solo.id, daily.id]
    assert export["bests"] == {"golf": daily.result}
    assert export["streaks"]["golf"] == {"current": 1, "longest": 1}
    assert export["dailies"] == {"golf": ["2031-03-12"]}
    assert [move for _, move in export["moves"][solo.id]] == solo.moves


async def test_a_new_name_reaches_boards_and_rooms(guest, http):
    ann = await guest("Ann")
    await finish_daily(ann, 1)
    room = await ann.create_room("golf")
    await http.patch("/api/me", json={"name": "  Лейла  Ш "}, headers=bearer(ann))
    assert (await http.get("/api/leaderboards/daily/golf")).json()["entries"][0][
        "name"
    ] == "Лейла Ш"
    assert (await http.get(f"/api/rooms/{room.code}")).json()["members"][0]["name"] == "Лейла Ш"
    for body, code in (({"name": ""}, "bad_name"), ({"name": 7}, "malformed"), ([], "malformed")):
        assert (await http.patch("/api/me", json=body, headers=bearer(ann))).json()["code"] == code


async def test_delete_me_leaves_no_trace_of_the_player(site, guest, http):
    ann, bob = await guest("Annabel"), await guest("Bob")
    daily = await finish_daily(ann, 1)
    solo = await ann.solo("golf")
    run = await score(await solo.run(), 1)
    await run.resign()
    await http.post(f"/api/runs/{run.id}/challenge", headers=bearer(ann))
    await solo.leave()
    _, room = await gather_room([ann, bob])

    assert (await http.delete("/api/me", headers=bearer(ann))).status_code == 204
    view = await room.until(lambda view: len(view["members"]) == 1)
    assert view["host"] == bob.player
    with pytest.raises(Rejected, match="No player has that token"):
        await guest(token=ann.token)
    for period in ("daily", "weekly", "alltime"):
        assert (await http.get(f"/api/leaderboards/{period}/golf")).json()["total"] == 0
    for gone in (daily, run):
        assert (await http.get(f"/api/runs/{gone.id}")).status_code == 404
    assert not site.redis.keys("samedeal:challenge:*")
    hashes = [site.redis.hgetall(key) for key in site.redis.scan_iter(_type="hash")]
    assert "Annabel" not in str(hashes)


async def test_a_run_in_progress_does_not_outlive_its_erased_player(site, guest, http):
    ann = await guest("Ann")
    run = await ann.daily("golf")
    await ann.close()
    await http.delete("/api/me", headers=bearer(ann))
    site.advance(HOUR_MS)
    assert eventually(lambda: max(site.redis.ttl(f"samedeal:run:{run.id}"), 0)) <= 60
