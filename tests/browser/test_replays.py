"""What can be done with a finished run: replay it, review it, practise it and race its ghost."""

import json
import re

from playwright.sync_api import expect

from samedeal_protocol.records import check_record, parse_record

from . import deals, pages
from .pages import button, heading, link, rows
from .table import Table

SLIP = "slip 8", "r1"
"""A winnable deal, and a first move after which it is not."""

_CARDS = """table => [...table.querySelectorAll('[data-card]')]
    .map(({ dataset }) => `${dataset.pile} ${dataset.card}`).sort()"""


def test_watching_a_replay_scrubbing_and_watching_again_ends_on_the_same_board(site, visit, crowd):
    page = visit()
    room = crowd.call(crowd.guest("Bob").join, pages.race(page, "golf")[-6:])
    (table,) = pages.start(site, page)
    pages.clear(table, 4)
    played = table.root.evaluate(_CARDS)
    crowd.call(crowd.clear(crowd.call(room.run), 6).resign)
    pages.resign(page)
    link(page, "Replay of Ann").click()

    slider, position = page.get_by_role("slider"), page.locator(".position").first
    last = slider.get_attribute("max")
    page.get_by_label("Speed").select_option("4")
    for step in ("0", "3"):
        slider.fill(step)
        assert position.evaluate(_CARDS) != played
        button(page, "Play").click()
        expect(slider).to_have_value(last)
        expect(button(page, "Play")).to_be_visible()
        assert position.evaluate(_CARDS) == played

    page.get_by_label("Beside").select_option(index=1)
    expect(page.locator(".position")).to_have_count(2)
    slider.press("End")
    expect(page.locator("figcaption b")).to_have_text(["4 cards", "6 cards"])
    assert position.evaluate(_CARDS) == played

    with page.expect_download() as download:
        link(page, "Download to verify").click()
    record = download.value.path().read_bytes()
    check_record(parse_record(record))
    assert json.loads(record)["cards"] == 4


def test_reviews_name_the_losing_move_or_the_best_possible_and_lead_to_practice(open_site, visit):
    site = pages.with_solver(open_site)
    seed, move = SLIP
    page = visit(site.url)
    table = deals.canfield(site, page, seed, f"{move} s")
    pages.resign(page)
    link(page, "Review").click()
    expect(page.get_by_role("heading", name="Move 1 made this unwinnable")).to_be_visible()

    button(page, "Practise from here").click()
    assert table.wait().piles() == deals.face_up("canfield", seed, [])
    button(page, "Hint").click()
    expect(page.get_by_text("Try: ")).to_be_visible()
    table.play(move)
    expect(page.get_by_text("Try: ")).to_have_count(0)
    button(page, "Can this still be won?").click()
    expect(page.get_by_text("It cannot be won from here")).to_be_visible()
    # The clicked button has left Space to the stock.
    table.play("s", "key")

    page.goto(site.url)
    pages.clear(pages.solo(page, "golf"), 2)
    pages.resign(page)
    link(page, "Review").click()
    expect(page.get_by_text("found with the stock in view")).to_be_visible()
    expect(page.locator(".histogram div")).to_have_text(["You2", re.compile(r"Best possible\d+")])


def test_a_friend_races_a_ghost_and_both_see_the_outcome(site, visit):
    ann = visit()
    table = pages.solo(ann, "golf")
    deal = table.piles()
    pages.clear(table, 2)
    pages.resign(ann)
    button(ann, "Challenge a friend").click()
    pages.give_name(ann, "Ann")
    challenge = ann.get_by_label("Challenge link").input_value()

    bob = visit(challenge)
    expect(heading(bob)).to_have_text("Can you beat Ann?")
    pages.give_name(bob, "Bob")
    pages.skip_countdown(site, bob)
    assert Table(bob).piles() == deal
    pages.pass_time(site, 60_000, bob)
    expect(rows(bob, "Standings").first).to_have_text(re.compile("Ann ghost.*2"))
    pages.clear(Table(bob), 3)
    pages.resign(bob)
    expect(heading(bob)).to_have_text("You win!")

    link(ann, "the challenge").click()
    expect(ann.get_by_role("listitem")).to_have_text(re.compile("Bob.*beat the ghost.*3 cards"))
