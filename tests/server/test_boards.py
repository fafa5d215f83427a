"""Leaderboards: who is on them, in what order, and how they are read and pushed."""

import pytest

from .plays import (
    HOUR_MS,
    WINNABLE,
    WINNING_LINE,
    bearer,
    finish_daily,
    gather_room,
    play_all,
    score,
    start,
)


async def rows(http, board="daily/golf", viewer=None):
    reply = await http.get(f"/api/leaderboards/{board}", headers=bearer(viewer) if viewer else {})
    return [(each["rank"], each["name"], each["cards"]) for each in reply.json()["entries"]]


async def finish_solo(client, cards):
    run = await score(await (await client.solo("golf")).run(), cards)
    await run.resign()
    return run


async def test_ties_share_a_rank_and_list_whoever_got_there_earlier_in_their_run(site, guest, http):
    for name, wait_s, cards in (("Ann", 30, 3), ("Zoe", 10, 3), ("Max", 20, 3), ("Bob", 0, 2)):
        run = await (await guest(name)).daily("golf")
        site.advance(wait_s * 1000)
        await (await score(run, cards)).resign()
    assert await rows(http) == [(1, "Zoe", 3), (1, "Max", 3), (1, "Ann", 3), (4, "Bob", 2)]
    assert await rows(http, "daily/golf?offset=2&limit=2") == [(1, "Ann", 3), (4, "Bob", 2)]


async def test_canfield_ranks_wins_by_time_and_the_rest_by_cards(site, guest, http):
    site.stock(WINNABLE)
    for name, wait_s, moves in (
        ("Slow", 90, None),
        ("Few", 0, 0),
        ("Fast", 30, None),
        ("More", 0, 9),
    ):
        run = await (await guest(name)).daily("canfield")
        site.advance(wait_s * 1000)
        await play_all(run, WINNING_LINE[:moves])
        await run.resign()
    entries = (await http.get("/api/leaderboards/daily/canfield")).json()["entries"]
    assert [each["name"] for each in entries] == ["Fast", "Slow", "More", "Few"]
    assert 30_000 <= entries[0]["score"] < 90_000 <= entries[1]["score"]
    assert [(each["cards"], each["score"]) for each in entries[2:]] == [(2, None), (1, None)]


async def test_a_player_has_one_row_from_their_best_solo_run_of_the_period(site, guest, http):
    ann = await guest("Ann")
    await finish_solo(ann, 2)
    best = await finish_solo(ann, 5)
    await finish_solo(ann, 3)
    site.advance(7 * 24 * HOUR_MS)
    await finish_solo(ann, 4)
    assert await rows(http, "weekly/golf") == [(1, "Ann", 4)]
    for board in ("alltime/golf", "weekly/golf?date=2031-03-16"):
        (entry,) = (await http.get(f"/api/leaderboards/{board}")).json()["entries"]
        assert (entry["cards"], entry["run"]) == (5, best.id)
    assert site.redis.ttl(f"samedeal:run:{best.id}") == -1


async def test_races_practice_and_bots_reach_no_public_board(site, guest, http):
    ann, bot = await guest("Ann"), await guest("Robo", bot=True)
    await (await score((await start(site, await gather_room([ann])))[0], 2)).resign()
    await (await score(await (await ann.practise("golf")).run(), 2)).resign()
    await finish_solo(await guest(token=bot.token), 2)
    assert (await finish_daily(bot, 2)).result["unranked"] == "Bots are not ranked."
    for period in ("daily", "weekly", "alltime"):
        assert await rows(http, f"{period}/golf") == []


async def test_a_run_faster_than_a_hand_is_told_why_it_is_unranked(open_site, guest):
    site = open_site(min_move_ms=60_000)
    ann = await guest("Ann", site)
    assert "not ranked" in (await finish_daily(ann, 20)).result["unranked"]
    assert (await ann.follow("daily", "golf")).view["total"] == 0
    assert (await (await ann.solo("golf")).run()).best is None


async def test_paging_and_around_me(guest, http):
    players = [await guest(f"P{cards}") for cards in range(9, 0, -1)]
    for player in players:
        await finish_daily(player, int(player.name[1:]))
    around = await rows(http, "daily/golf?around=me&limit=3", players[5])
    assert around == [(5, "P5", 5), (6, "P4", 4), (7, "P3", 3)]
    page = (
        await http.get("/api/leaderboards/Daily/GOLF?limit=2", headers=bearer(players[8]))
    ).json()
    assert (page["total"], len(page["entries"]), page["you"]["rank"]) == (9, 2, 9)
    assert await rows(http, "daily/golf?offset=500") == []


async def test_a_finish_is_pushed_to_a_nameless_watcher_on_another_process(open_site, guest):
    here, there = open_site(), open_site()
    ann = await guest("Ann", there)
    own, watched = (
        await ann.follow("daily", "golf"),
        await (await guest(at=there)).follow("daily", "golf"),
    )
    await finish_daily(ann, 1)
    await finish_daily(await guest("Bob", here), 2)
    view = await watched.until(lambda board: board["total"] == 2)
    assert [entry["name"] for entry in view["entries"]] == ["Bob", "Ann"]
    await own.until(lambda board: own.entry and own.entry["rank"] == 2)


async def test_a_followed_board_moves_on_at_midnight(site, guest):
    ann = await guest("Ann")
    await finish_daily(ann, 1)
    board = await ann.follow("daily", "golf")
    site.advance(12 * HOUR_MS)
    await board.until(lambda view: view["date"] == "2031-03-13" and board.entry is None)


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("leaderboards/daily/poker", 404, "Unknown game 'poker'"),
        ("leaderboards/monthly/golf", 404, "daily, weekly and alltime"),
        ("leaderboards/daily/golf?date=2031-02-30", 400, "YYYY-MM-DD"),
        ("leaderboards/daily/golf?date=2999-01-01", 400, "has not begun"),
        (
            "leaderboards/daily/golf?limit=1000000",
            400,
            "limit must be a whole number from 1 to 100",
        ),
        ("daily/golf?date=0001-01-01", 400, "too long ago"),
        ("leaderboards/daily/golf?limit=0", 400, "limit must be"),
        ("leaderboards/daily/golf?offset=-1", 400, "offset must be"),
        ("leaderboards/daily/golf?around=me", 401, "Authorization"),
        ("daily/golf/calendar?month=13", 400, "YYYY-MM"),
        ("runs/nothing", 404, "No run has that id"),
        ("challenges/nothing", 404, "No challenge"),
        ("nothing", 404, "no such path"),
    ],
)
async def test_a_bad_request_names_the_cause(http, path, status, words):
    reply = await http.get(f"/api/{path}")
    assert reply.status_code == status
    assert words in reply.json()["message"]


async def test_only_what_is_the_same_for_everyone_may_be_cached(guest, http):
    path = "/api/leaderboards/daily/golf"
    shared, own = await http.get(path), await http.get(path, headers=bearer(await guest("Ann")))
    assert shared.headers["Cache-Control"].startswith("public")
    assert "Authorization" in shared.headers["Vary"]
    assert own.headers["Cache-Control"] == "private, no-store"


async def test_a_new_top_goes_to_all_at_once_even_if_a_tick_sees_it_first(
    site, guest, wire, monkeypatch
):
    monkeypatch.setattr("samedeal_server.play.board_feed._SPREAD_S", 3600)
    monkeypatch.setattr("samedeal_server.play.board_feed.BoardFeed.row_changed", lambda *_: None)
    watchers = [await wire(tab="") for _ in range(3)]
    for watcher in watchers:
        await watcher.do("follow", period="daily", game="golf")
    await finish_daily(await guest("Ann"), 2)
    site.advance(1_000)
    for watcher in watchers:
        await watcher.next("board", where=lambda event: event["board"]["entries"])
