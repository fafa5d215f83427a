"""Leaderboards as their watchers see them."""

import pytest
from playwright.sync_api import expect

from . import pages
from .pages import button, link, rows
from .table import Table

COUNT_SLIDES = """
    const animate = Element.prototype.animate;
    window.slides = 0;
    Element.prototype.animate = function (...args) {
        slides += this.matches('.board > li');
        return animate.apply(this, args);
    };
"""


@pytest.fixture
def site(open_site):
    return open_site(min_move_ms=0)


def names(page, label="Leaderboard"):
    return rows(page, label).locator("bdi")


def test_a_board_reorders_as_results_are_pushed(visit, crowd):
    page = visit("/boards/daily/golf", script=COUNT_SLIDES)
    expect(page.get_by_text("Nobody has finished yet")).to_be_visible()
    asked = []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))

    crowd.finish_daily("Ann", 3)
    bob, cy = crowd.start_daily("Bob", 2), crowd.start_daily("Cy", 1)
    expect(names(page)).to_have_text(["Ann"])
    expect(names(page, "Playing now")).to_have_text(["Bob", "Cy"])
    crowd.clear(cy, 5)
    expect(names(page, "Playing now")).to_have_text(["Cy", "Bob"])

    crowd.call(cy.resign)
    crowd.call(crowd.clear(bob, 3).resign)
    expect(names(page)).to_have_text(["Cy", "Ann", "Bob"])
    expect(rows(page, "Leaderboard").locator(".rank")).to_have_text(["1", "2", "2"])
    assert page.evaluate("slides") > 0
    assert not asked


def test_a_long_board_pages_and_keeps_the_viewers_own_row_in_sight(visit, crowd):
    for number in range(32):
        crowd.finish_daily(f"Player {number}", 2)
    page = visit("/daily/golf", viewport={"width": 390, "height": 600})
    pages.give_name(page, "Ann")
    pages.clear(Table(page).wait(), 1)
    pages.resign(page)
    link(page, "Full board").click()

    board = rows(page, "Leaderboard")
    expect(board).to_have_count(21)
    expect(board.last).to_contain_text("33Ann you")
    expect(board.last).to_be_in_viewport()
    button(page, "Next page").click()
    expect(page.get_by_text("21\N{EN DASH}33 of 33")).to_be_visible()
    expect(board).to_have_count(13)
    button(page, "Previous page").click()
    button(page, "Around me").click()
    expect(page.get_by_text("\N{EN DASH}33 of 33")).to_be_visible()
    expect(board.last).to_have_attribute("data-pinned", "false")


def test_a_solo_run_reaches_the_weekly_board_and_sets_a_best(visit):
    watcher, page = visit("/boards/weekly/golf/screen"), visit()
    table = pages.solo(page, "golf")
    pages.clear(table, 2)
    pages.resign(page)
    expect(page.get_by_text("New personal best")).to_be_visible()
    expect(rows(watcher, "Leaderboard")).to_contain_text(["2 cards"])
    button(page, "New deal").click()
    expect(page.locator(".gauge").filter(has_text="Best")).to_have_text("Best2")
