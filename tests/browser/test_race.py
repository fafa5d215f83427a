"""Friends in a room, from the invitation to the rematch."""

import re

import pytest
from playwright.sync_api import expect

from . import deals, pages
from .chromium import FARAWAY
from .pages import button, heading, link, rows
from .table import Table


def two_in_a_lobby(visit, game, seconds=None, **device):
    ann = visit(**device)
    return ann, pages.join(visit(pages.race(ann, game, seconds), **device), "Bob")


def test_two_browsers_race_golf_see_each_other_and_have_a_rematch(site, visit):
    ann, bob = two_in_a_lobby(visit, "golf", seconds=120)
    anns, bobs = pages.start(site, ann, bob)
    first_deal = anns.piles()
    assert bobs.piles() == first_deal

    pages.clear(anns, 2)
    expect(rows(bob, "Standings").filter(has_text="Ann").locator("b")).to_have_text("2")
    expect(bob.get_by_text("Ann leads")).to_be_attached()
    pages.clear(bobs, 4)
    expect(ann.get_by_text("Bob leads")).to_be_attached()
    assert not ann.evaluate("document.scrollingElement.scrollHeight > innerHeight")

    pages.pass_time(site, 121_000, ann, bob)
    expect(heading(bob)).to_have_text("You win!")
    expect(heading(ann)).to_have_text("Bob wins")
    expect(rows(ann, "Standings")).to_contain_text([re.compile("1Bob.*4 cards"), "2 cards"])
    expect(rows(ann, "Members")).to_contain_text([re.compile("Bob.*1 win"), "0 wins"])

    # A countdown calls back a player who has gone to look at a replay.
    button(ann, "Rematch").click()
    link(ann, "Replay of Bob").click()
    expect(bob.get_by_text("1 of 2 ready")).to_be_visible()
    button(bob, "Rematch").click()
    anns, bobs = pages.skip_countdown(site, ann, bob)
    assert anns.piles() == bobs.piles() != first_deal
    assert pages.score(ann) == pages.score(bob) == 0


def test_both_win_canfield_one_by_tapping_and_one_by_dragging(site, visit):
    site.stock(deals.WINNABLE)
    ann, bob = two_in_a_lobby(visit, "canfield", reduced_motion="reduce")
    anns, bobs = pages.start(site, ann, bob)

    anns.play_all(deals.WINNING.split(), "tap")
    assert button(ann, "Undo").count() == 0
    expect(heading(ann)).to_have_text("Solved!")
    expect(button(ann, "End round")).to_be_visible()
    bobs.play_all(deals.WINNING.split(), "drag")

    expect(heading(ann)).to_have_text("You win!")
    expect(heading(bob)).to_have_text("Ann wins")
    assert 0 < pages.score(ann) < pages.score(bob)
    expect(rows(bob, "Standings")).to_contain_text([re.compile(r"\d:\d\d\.\d\d")] * 2)


def test_a_room_waits_for_a_proved_deal_and_its_host_ends_the_round_after_a_win(site, visit, crowd):
    ann = visit()
    room = crowd.call(crowd.guest("Bob").join, pages.race(ann, "canfield")[-6:])
    button(ann, "Start the race").click()
    expect(heading(ann)).to_have_text("Finding a winnable deal")
    site.stock(deals.WINNABLE)
    pages.skip_countdown(site, ann)

    button(ann, "Menu").click()
    expect(button(ann, "End round")).to_have_count(0)
    crowd.play(crowd.call(room.run), deals.WINNING.split())
    pages.confirm(ann, "End round")
    expect(heading(ann)).to_have_text("Bob wins")


def test_a_late_arrival_and_the_big_screen_watch_a_race_with_a_bot(site, visit):
    ann = visit()
    invitation = pages.race(ann, "golf")
    button(ann, "easy").click()
    screen = visit(f"{invitation}/screen")
    expect(rows(screen, "Members")).to_contain_text(["Ann", "bot"])
    assert screen.get_by_alt_text("QR code").evaluate("qr => qr.decode().then(() => true)")

    (table,) = pages.start(site, ann)
    pages.clear(table, 2)
    late = visit(invitation)
    pages.give_name(late, "Cy")
    expect(late.get_by_text("You have a seat in the next one")).to_be_visible()
    for watcher in (screen, late):
        anns_row = rows(watcher, "Standings").filter(has_text="Ann")
        expect(anns_row).to_contain_text("2 cards")
        expect(anns_row.locator(".outline")).to_be_visible()
        expect(watcher.locator("[data-card]")).to_have_count(0)


def test_a_code_is_taken_as_people_type_it_and_the_lobby_passes_to_a_guest(visit):
    ann, bob = visit(), visit()
    code = pages.race(ann, "golf")[-6:]
    expect(ann.get_by_text("samedeal serve --host 0.0.0.0")).to_be_visible()

    bob.get_by_label("Room code").fill("AAAAAA")
    button(bob, "Join").click()
    expect(bob.get_by_role("alert")).to_contain_text("room")
    bob.get_by_label("Room code").fill(f" {code[:3].lower()} {code[3:]} ")
    button(bob, "Join").click()
    pages.give_name(bob, "x" * 33)
    expect(bob.get_by_role("alert")).to_contain_text("at most 32 characters")
    pages.join(bob, "<img src=x> יעל")
    expect(rows(ann, "Members").locator("bdi")).to_have_text(["Ann", "<img src=x> יעל"])

    expect(bob.get_by_text("Waiting for Ann to start")).to_be_visible()
    button(ann, "Leave room").click()
    expect(button(bob, "Start the race")).to_be_visible()


@pytest.mark.parametrize("game", ["golf", "canfield"])
def test_solo_takes_one_tap_and_new_deal_deals_again(site, visit, game):
    site.stock(deals.WINNABLE, deals.TWO_WAYS)
    page = visit()
    table = pages.solo(page, game)
    first_deal, opening = table.piles(), page.locator(".table-live").element_handle()
    button(page, "New deal").click()
    opening.wait_for_element_state("hidden")
    assert table.wait().piles() != first_deal

    table.play("s")
    page.goto(site.url)
    link(page, "Back to your").click()
    assert table.wait().moves == 1


def test_a_race_works_on_plain_http_away_from_localhost(site, visit):
    origin = f"http://{FARAWAY}:{site.port}"
    ann = visit(origin)
    assert ann.evaluate("[isSecureContext, navigator.clipboard, crypto.subtle]") == [
        False,
        None,
        None,
    ]
    invitation = pages.race(ann, "golf")
    assert invitation.startswith(f"{origin}/r/")
    expect(ann.get_by_text("--host 0.0.0.0")).to_have_count(0)

    button(ann, "Copy").click()
    expect(button(ann, "Copied")).to_be_visible()
    ann.get_by_text("Play a known deal").click()
    ann.get_by_label("Seed").press("ControlOrMeta+V")
    expect(ann.get_by_label("Seed")).to_have_value(invitation)

    bob = pages.join(visit(invitation), "Bob")
    pages.start(site, ann, bob)
    pages.clear(Table(bob), 1)
    expect(ann.get_by_text("Bob leads")).to_be_attached()


def test_invitations_use_the_public_address(open_site, visit):
    site = open_site(public_url="https://cards.example")
    page = visit(site.url, script="navigator.share = async (data) => { window.shared = data }")
    invitation = pages.race(page, "golf")
    assert invitation.startswith("https://cards.example/r/")
    button(page, "Share").click()
    assert page.evaluate("shared") == {"url": invitation}
