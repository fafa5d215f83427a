"""The daily challenge, its calendar, and whose clock counts."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from . import pages
from .pages import button, heading, link, rows
from .table import Table

# Clocks go forward in Rome at 01:00 UTC on this day.
CLOCK_CHANGE = datetime(2031, 3, 30, 0, 30, tzinfo=UTC)
LAST_MINUTE = datetime(2031, 3, 30, 23, 59, tzinfo=UTC)


@pytest.fixture
def site(open_site):
    site = open_site(min_move_ms=0)
    site.advance_to(CLOCK_CHANGE)
    return site


def begin(page, name="Ann"):
    pages.give_name(page, name)
    return Table(page).wait()


def figure(page, label):
    return page.locator(".figures div").filter(has_text=label).get_by_role("definition")


def test_a_daily_shows_the_others_and_ends_with_a_rank_and_a_text_to_share(visit, crowd):
    crowd.finish_daily("Bob", 25)
    crowd.finish_daily("Cy", 1)
    crowd.start_daily("Di", 5)
    page = visit("/daily/golf")
    table = begin(page)
    expect(rows(page, "Playing now").filter(has_text="Di")).to_contain_text("5")
    pages.clear(table, 2)
    expect(page.locator(".gauge").filter(has_text="Would be")).to_contain_text("2nd")
    pages.resign(page)

    expect(heading(page)).to_have_text("2nd of 3")
    expect(figure(page, "Percentile")).to_have_text("50")
    expect(figure(page, "Streak")).to_have_text("1 day")
    expect(figure(page, "Next daily")).to_have_text(re.compile(r"23:[23]\d:\d\d"))
    expect(page.locator(".histogram [data-you=true]")).to_have_text(re.compile("0.192 you"))
    assert page.get_by_label("Your result").input_value().splitlines()[:3] == [
        "Samedeal Golf rush 2031-03-30",
        "2 cards · 2nd of 3",
        "🟨" * 5 + "⬜" * 5,
    ]
    expect(link(page, "Review")).to_have_count(0)
    expect(rows(page, "Leaderboard").get_by_role("link")).to_have_text(["2 cards"])

    page.reload()
    expect(heading(page)).to_have_text("2nd of 3")
    expect(button(page, "Start the clock")).to_have_count(0)


def test_every_time_zone_gets_one_daily_on_the_day_that_the_clocks_change(site, visit):
    deals = []
    for zone in ("Europe/Rome", "America/Los_Angeles", "Pacific/Auckland"):
        page = visit("/daily/golf", timezone_id=zone)
        expect(page.locator(".eyebrow")).to_contain_text("30 March 2031")
        deals.append(begin(page).piles())
        page.close()
        site.advance(60 * 60 * 1000)
    assert deals[0] == deals[1] == deals[2]


def test_a_run_begun_before_midnight_counts_for_its_day_which_then_opens_for_practice(site, visit):
    site.advance_to(LAST_MINUTE)
    page = visit("/daily/golf")
    table = begin(page)
    deal = table.piles()
    pages.clear(table, 1)
    site.advance(90_000)
    page.reload()
    pages.clear(table.wait(), 2)
    pages.resign(page)
    expect(heading(page)).to_have_text("1st of 1")
    expect(page.locator(".eyebrow")).to_contain_text("30 March 2031")

    link(page, re.compile("Today.s challenge")).click()
    expect(page.locator(".eyebrow")).to_contain_text("31 March 2031")
    expect(button(page, "Start the clock")).to_be_visible()
    link(page, "Past days").click()
    link(page, "30 March 2031, 1 player, played").click()
    expect(page.get_by_role("heading", name="Final board")).to_be_visible()
    expect(rows(page, "Leaderboard")).to_contain_text(["2 cards"])
    button(page, "Practise this deal").click()
    assert table.wait().piles() == deal


def test_a_wrong_device_clock_or_a_sleep_changes_no_time_and_opens_no_later_deal(site, visit):
    page = visit()
    page.clock.set_system_time(datetime(2031, 3, 31, 12, tzinfo=UTC))
    page.goto(f"{site.url}/daily/golf?date=2031-03-31")
    expect(heading(page)).to_have_text("No deal on that day")

    page.goto(f"{site.url}/daily/golf")
    expect(page.locator(".eyebrow")).to_contain_text("30 March 2031")
    begin(page)
    page.clock.set_system_time(datetime(1999, 1, 1, tzinfo=UTC))
    assert 150 < pages.clock_s(page) <= 180

    # To a page that slept, the server's clock has run on without its own.
    pages.pass_time(site, 100_000, page)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:5\d|1:[012]\d"))
    pages.pass_time(site, (pages.clock_s(page) - 11) * 1000, page)
    expect(page.get_by_text("The last ten seconds")).to_be_attached()
    pages.pass_time(site, 11_000, page)
    expect(page.get_by_text("Time!")).to_be_visible()
