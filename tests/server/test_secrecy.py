"""No frame or reply holds a seed, or a card that its reader may not see."""

import json
import re

import pytest

from samedeal_protocol.cards import CARDS, UNSEEN
from samedeal_protocol.shuffle import shuffle

from .plays import COUNTDOWN_MS, HOUR_MS, WINNABLE, WINNING_LINE, bearer, in_phase

ANY_CARD = re.compile(rf"\b(?:{'|'.join(CARDS)})\b")


def cards_in(anything):
    return set(ANY_CARD.findall(json.dumps(anything)))


def stored_seed(site, run):
    return json.loads(site.redis.hget(f"samedeal:run:{run}", "spec"))["seed"]


async def misbehave(wire, rejoin):
    """Draw out every kind of answer that carries a board or a reason."""
    for move in ("rf", "w1", "12", "1", "7", "zz"):
        if move not in wire.board.legal_moves():
            await wire.move(move)
            await wire.next("refused")
    await wire.move("s", seq=99)
    await wire.next("error", where=lambda error: error["code"] == "voided")
    assert await wire.ask("hint") == "wrong_phase"
    await wire.do(**rejoin)
    await wire.snapshot()


async def public_replies(http, paths, viewers):
    replies = [await http.get(path, headers=headers) for path in paths for headers in viewers]
    for reply in replies:
        personal = "Authorization" in reply.request.headers and "/api/" in reply.url.path
        if personal or reply.is_error:
            assert reply.headers["Cache-Control"] == "private, no-store"
    return [reply.text for reply in replies]


@pytest.mark.parametrize(
    ("game", "moves", "face_up"),
    [
        ("golf", ["s", "s"], range(38)),
        ("canfield", ["s", "s", "u", "u"], range(12, 24)),
    ],
)
async def test_a_race_shows_each_reader_only_what_is_theirs(site, wire, http, game, moves, face_up):
    site.stock(WINNABLE)
    ann, bob, watcher = await wire(name="Ann"), await wire(name="Bob"), await wire(tab="")
    await ann.do("create", game=game)
    code = (await ann.room())["code"]
    await bob.do("join", code=code)
    await watcher.do("watch", code=code)
    await ann.do("start")
    await ann.do("join", code=code)
    assert not cards_in(ann.events)

    site.advance(COUNTDOWN_MS)
    await ann.snapshot()
    await bob.snapshot()
    opening = cards_in(bob.events)
    await ann.play(*moves)
    await misbehave(ann, {"type": "join", "code": code})
    await ann.do("resign", run=ann.run["run"])
    for reader in (bob, watcher):
        await reader.room(lambda room: room["round"] and room["round"]["seats"][0]["result"])

    run, seed = ann.run["run"], stored_seed(site, ann.run["run"])
    paths = [f"/api/runs/{run}{end}" for end in ("", "/replay", "/review")]
    paths += [f"/api/rooms/{code}", f"/r/{code}", f"/api/runs/{bob.run['run']}/replay"]
    replies = await public_replies(http, paths, [{}, bearer(bob)])
    own = await http.get(f"/api/runs/{run}/replay", headers=bearer(ann))
    assert (await http.get(f"/api/runs/{run}")).status_code == 403
    assert (await http.post(f"/api/runs/{run}/challenge", headers=bearer(ann))).status_code == 403
    assert await bob.ask("practise", game=game, run=run) == "still_secret"

    turned = {shuffle(seed, 1)[slot] for slot in face_up}
    assert cards_in(own.json()) == turned
    # A refusal may name the card that a foundation waits for, which says nothing of where it is.
    assert cards_in([event | {"message": ""} for event in ann.events]) == turned
    assert cards_in(bob.events) == opening
    assert not cards_in([watcher.events, replies])
    assert seed not in json.dumps([ann.events, bob.events, watcher.events, replies, own.text])
    assert run not in json.dumps([bob.events, watcher.events])

    await bob.do("resign", run=bob.run["run"])
    assert (await watcher.room(in_phase("results")))["round"]["seed"] == seed


async def test_undo_hides_no_card_and_shows_no_new_one(site, wire):
    site.stock(WINNABLE)
    ann = await wire(name="Ann")
    await ann.do("solo", game="canfield")
    await ann.snapshot()
    await ann.play(*WINNING_LINE[: WINNING_LINE.index("14") + 1])
    before = cards_in(ann.events)
    await ann.play("u")
    assert cards_in(ann.events) == before
    assert ann.board.deck[:11] == [UNSEEN] * 11


async def test_a_daily_keeps_its_secrets_until_the_day_closes(site, wire, http):
    ann, bob, watcher = await wire(name="Ann"), await wire(name="Bob"), await wire(tab="")
    await watcher.do("follow", period="daily", game="golf")
    await ann.do("daily", game="golf")
    await ann.snapshot()
    await ann.play("s")
    await misbehave(ann, {"type": "daily", "game": "golf"})
    await ann.do("resign", run=ann.run["run"])
    await watcher.next("board", where=lambda event: event["board"]["entries"])

    run, date, seed = ann.run["run"], ann.run["date"], stored_seed(site, ann.run["run"])
    paths = [f"/api/runs/{run}{end}" for end in ("", "/replay", "/review")]
    paths += ["/api/daily/golf", "/api/daily/golf/calendar", "/api/leaderboards/daily/golf"]
    replies = await public_replies(http, paths, [{}, bearer(bob)])
    own = await public_replies(http, [*paths, "/api/me", "/api/me/export"], [bearer(ann)])
    assert await bob.ask("practise", game="golf", date=date) == "still_secret"
    assert await bob.ask("practise", game="golf", run=run) == "still_secret"
    assert (await http.post(f"/api/runs/{run}/challenge", headers=bearer(ann))).status_code == 403

    assert cards_in([ann.events, own]) == set(shuffle(seed, 1)[:37])
    assert not cards_in([bob.events, watcher.events, replies])
    assert seed not in json.dumps([ann.events, bob.events, watcher.events, replies, own])

    site.advance(12 * HOUR_MS)
    assert (await http.get(f"/api/daily/golf?date={date}")).json()["seed"] == seed
    assert (await http.get(f"/api/runs/{run}/replay")).json()["closed"]
    await bob.do("practise", game="golf", date=date)
    assert (await bob.snapshot())["seed_hash"] == ann.run["seed_hash"]


async def test_a_ghost_race_gives_the_friend_no_run_id_seed_or_unseen_card(site, wire, http):
    ann, bob = await wire(name="Ann"), await wire(name="Bob")
    await ann.do("solo", game="golf")
    run = (await ann.snapshot())["run"]
    await ann.play(*"s" * 10)
    await ann.do("resign", run=run)
    link = (await http.post(f"/api/runs/{run}/challenge", headers=bearer(ann))).json()["id"]

    replies = await public_replies(http, [f"/api/challenges/{link}", f"/g/{link}"], [bearer(bob)])
    await bob.do("accept", challenge=link)
    site.advance(COUNTDOWN_MS + 40_000)
    await bob.snapshot()
    room = await bob.room(lambda room: room["round"] and room["round"]["seats"][1]["result"])
    assert room["round"]["seats"][1]["result"]["run"] is None
    seed = stored_seed(site, run)
    assert cards_in([bob.events, replies]) == set(shuffle(seed, 1)[:36])
    assert not re.search(f"{run}|{seed}", json.dumps([bob.events, replies, link]))
