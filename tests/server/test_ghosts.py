"""Runs that the clock plays: challenges and bots."""

import pytest

from samedeal_client import Rejected
from samedeal_protocol.records import check_record

from .plays import COUNTDOWN_MS, bearer, gather_room, in_phase, score, start


def cards_of(seat):
    return lambda room: (room["round"]["seats"][seat]["progress"] or {}).get("cards")


async def test_a_friend_races_a_recorded_run_and_both_see_the_outcome(site, guest, http):
    ann, bob = await guest("Ann"), await guest("Bob")
    recorded = await score(await (await ann.solo("golf")).run(), 2)
    site.advance(20_000)
    await (await score(recorded, 6)).resign()
    path = f"/api/runs/{recorded.id}/challenge"
    link = (await http.post(path, headers=bearer(ann))).json()["id"]
    assert (await http.post(path, headers=bearer(ann))).json()["id"] == link
    assert (await http.post(path, headers=bearer(bob))).status_code == 400

    room = await bob.accept(link)
    site.advance(COUNTDOWN_MS + 10_000)
    run = await room.run()
    assert run.seed_hash == recorded.seed_hash
    await room.until(lambda view: cards_of(1)(view) == 2)
    site.advance(15_000)
    await room.until(lambda view: cards_of(1)(view) == 6)
    await (await score(run, 7)).resign()
    seats = (await room.until(in_phase("results")))["round"]["seats"]
    assert [(each["name"], each["racer"], each["rank"]) for each in seats] == [
        ("Bob", "human", 1),
        ("Ann", "ghost", 2),
    ]

    await (await start(site, [room]))[0].resign()
    (challenge,) = (await http.get("/api/me", headers=bearer(ann))).json()["challenges"]
    assert [(each["name"], each["outcome"]) for each in challenge["outcomes"]] == [("Bob", "won")]
    assert len((await http.get("/api/me", headers=bearer(ann))).json()["history"]) == 1
    assert (await http.get("/api/leaderboards/alltime/golf")).json()["total"] == 1


async def test_bots_are_labelled_paced_and_shown_by_any_process(site, open_site, guest, http):
    (room,) = await gather_room([await guest("Ann")])
    for level in ("easy", "hard", "hard"):
        await room.add_bot(level)
    assert [each["name"] for each in room.view["members"][1:]] == [
        "Easy bot",
        "Hard bot",
        "Hard bot 2",
    ]
    await room.remove_bot(room.view["members"][3]["player"])
    (run,) = await start(site, [room])

    elsewhere = open_site()
    elsewhere.advance_to(run.starts_at + 60_000)
    watched = await (await guest(at=elsewhere)).watch(room.code)
    midway = cards_of(2)(watched.view)
    assert midway > 0

    await run.resign()
    _, easy, hard = (await room.until(in_phase("results")))["round"]["seats"]
    assert (easy["racer"], hard["racer"]) == ("bot", "bot")
    assert hard["result"]["cards"] > midway
    check_record((await http.get(f"/api/runs/{hard['result']['run']}")).json())


async def test_only_the_host_adds_bots_and_only_so_many(guest):
    hosts, room = await gather_room([await guest("Ann"), await guest("Bob")])
    with pytest.raises(Rejected, match="Only the host"):
        await room.add_bot()
    with pytest.raises(Rejected, match="no such bot"):
        await hosts.remove_bot(room.view["members"][1]["player"])
    for _ in range(7):
        await hosts.add_bot()
    with pytest.raises(Rejected, match="at most 7"):
        await hosts.add_bot()


async def test_a_challenge_counts_the_race_begun_first(site, guest, http):
    ann, bob = await guest("Ann"), await guest("Bob")
    recorded = await score(await (await ann.solo("golf")).run(), 2)
    await recorded.resign()
    link = (await http.post(f"/api/runs/{recorded.id}/challenge", headers=bearer(ann))).json()["id"]
    scouting, scouted = await bob.accept(link), await bob.accept(link)
    site.advance(COUNTDOWN_MS)
    await (await score(await scouted.run(), 5)).resign()
    await (await scouting.run()).resign()
    (outcome,) = (await http.get(f"/api/challenges/{link}")).json()["outcomes"]
    assert (outcome["outcome"], outcome["result"]["cards"]) == ("lost", 0)
