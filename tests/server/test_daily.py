"""One deal a day for the whole world."""

from datetime import UTC, date, datetime

import pytest

from samedeal_client import Rejected
from samedeal_server.play.daily import streak

from ..servers import eventually
from .plays import HOUR_MS, WINNABLE, bearer, finish_daily, score


async def day(http, query="", viewer=None):
    reply = await http.get(f"/api/daily/golf{query}", headers=bearer(viewer) if viewer else {})
    return reply.json()


@pytest.mark.parametrize("game", ["golf", "canfield"])
async def test_every_process_deals_the_same_daily(open_site, guest, game):
    here, there = open_site(), open_site()
    here.stock(WINNABLE, "another")
    ann = await (await guest("Ann", here)).daily(game)
    bob = await (await guest("Bob", there)).daily(game)
    assert ann.board.deck == bob.board.deck
    assert ann.id != bob.id


async def test_the_first_attempt_resumes_and_ranks_even_if_abandoned(site, guest, http):
    ann = await guest("Ann")
    first = await score(await ann.daily("golf"), 4)
    await ann.close()
    back = await guest(token=ann.token)
    resumed = await back.daily("golf")
    assert (resumed.id, resumed.moves, resumed.deadline_at) == (
        first.id,
        first.moves,
        first.deadline_at,
    )
    await back.close()

    site.advance(HOUR_MS)
    eventually(lambda: not site.redis.exists("samedeal:deadlines"))
    again = await (await guest(token=ann.token)).daily("golf")
    assert (again.id, again.over, again.score) == (first.id, True, 4)
    (entry,) = (await http.get("/api/leaderboards/daily/golf")).json()["entries"]
    assert entry == {
        "rank": 1,
        "player": ann.player,
        "name": "Ann",
        "cards": 4,
        "score": 4,
        "run": first.id,
    }


async def test_a_run_begun_at_2359_counts_for_that_day_and_holds_it_open(site, guest, http):
    site.advance_to(datetime(2031, 3, 29, 23, 59, tzinfo=UTC))
    ann = await guest("Ann")
    run = await ann.daily("golf")
    await ann.close()
    site.advance(90_000)
    assert not (await day(http, "?date=2031-03-29"))["closed"]
    with pytest.raises(Rejected, match="is over"):
        await (await guest("Bob")).daily("golf", date="2031-03-29")

    resumed = await finish_daily(await guest(token=ann.token), 2)
    assert (resumed.id, resumed.date) == (run.id, "2031-03-29")
    yesterday, today = await day(http, "?date=2031-03-29"), await day(http)
    assert (yesterday["closed"], yesterday["total"]) == (True, 1)
    assert (today["date"], today["total"]) == ("2031-03-30", 0)
    assert today["seed_hash"] != yesterday["seed_hash"]


async def test_tomorrows_deal_is_drawn_ahead_and_refused(site, guest, http):
    eventually(lambda: site.redis.exists("samedeal:round:daily:golf:2031-03-13"))
    ann = await guest("Ann")
    for asking in (ann.daily, ann.practise):
        with pytest.raises(Rejected, match="has not begun"):
            await asking("golf", date="2031-03-13")
    assert (await day(http, "?date=2031-03-13"))["code"] == "bad_date"
    days = (await http.get("/api/daily/golf/calendar")).json()["days"]
    assert [each["date"] for each in days] == ["2031-03-12"]


async def test_afterwards_rank_percentile_histogram_and_streak(site, guest, http):
    ann = await guest("Ann")
    await finish_daily(ann, 1)
    site.advance(24 * HOUR_MS)
    for name, cards in (("Bob", 25), ("Cat", 3), ("Dan", 2), ("Eve", 1)):
        await finish_daily(await guest(name), cards)
    await finish_daily(ann, 21)

    today = await day(http, viewer=ann)
    assert (today["total"], today["you"]["rank"], today["you"]["percentile"]) == (5, 2, 75)
    assert [(bar["count"], bar["yours"]) for bar in today["histogram"][:2]] == [
        (3, False),
        (2, True),
    ]
    assert today["streak"] == 2
    assert today["next_at"] == datetime(2031, 3, 14, tzinfo=UTC).timestamp() * 1000
    days = (await http.get("/api/daily/golf/calendar?month=2031-03", headers=bearer(ann))).json()[
        "days"
    ]
    assert [(each["closed"], each["total"], each["played"]) for each in days] == [
        (True, 1, True),
        (False, 5, True),
    ]


async def test_a_player_sees_who_else_is_playing_and_where_they_would_stand(site, guest, wire):
    await finish_daily(await guest("Ann"), 3)
    await score(await (await guest("Bob")).daily("golf"), 2)
    cat = await wire(name="Cat")
    await cat.do("daily", game="golf")
    await cat.snapshot()
    await cat.do("follow", period="daily", game="golf")
    assert (await cat.next("standing"))["would_rank"] == 2
    while cat.board.cards < 4:
        await cat.play(cat.board.legal_moves()[0])
    site.advance(1_000)
    await cat.next("standing", where=lambda event: event["would_rank"] == 1)

    def shows_both(event):
        return [(each["name"], each["cards"]) for each in event["live"]] == [
            ("Cat", 4),
            ("Bob", 2),
        ]

    assert (await cat.next("playing", where=shows_both))["playing"] == 2


async def test_a_tab_that_lost_the_daily_does_not_take_it_back_unasked(wire):
    first = await wire(name="Ann", tab="first")
    await first.do("daily", game="golf")
    second = await wire(token=first.token, tab="second")
    await second.do("daily", game="golf", takeover=True)
    await first.next("displaced")
    assert await first.ask("daily", game="golf") == "seat_in_use"


async def test_a_canfield_daily_waits_for_a_proved_deal(guest):
    with pytest.raises(Rejected, match="being proved"):
        await (await guest("Ann")).daily("canfield")


def test_a_streak_lasts_until_a_whole_day_is_missed():
    days = [date(2031, 3, day) for day in (1, 2, 3, 5, 6)]
    assert streak(days, date(2031, 3, 7)) == {"current": 2, "longest": 3}
    assert streak(days, date(2031, 3, 8)) == {"current": 0, "longest": 3}
    assert streak([], date(2031, 3, 8)) == {"current": 0, "longest": 0}


async def test_a_days_result_outlives_the_runs_moves(site, guest, http, wire):
    ann = await guest("Ann")
    run = await finish_daily(ann, 2)
    site.redis.delete(f"samedeal:run:{run.id}")
    assert (await day(http, viewer=ann))["you"]["result"] == run.result

    back = await wire(token=ann.token)
    await back.do("create", game="golf")
    assert await back.ask("daily", game="golf") == "not_found"
    await back.do("start")
