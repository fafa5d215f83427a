"""What holds on every page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from . import deals, pages
from .pages import button, heading, link

AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"

_VIOLATIONS = """async (rules) => {
    const options = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
    return (await axe.run(options)).violations.flatMap(
        ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`)
    );
}"""
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture
def site(open_site):
    return open_site(min_move_ms=0)


@pytest.fixture
def phone(visit):
    """The smallest screen, with no animation for axe to catch half way."""
    options = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
    return lambda path="/": visit(path, **options)


def audit(page, ready):
    """Once the text `ready` is there: no axe violation in either theme, and no sideways scroll."""
    expect(page.get_by_text(ready).first).to_be_attached()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # The themes differ in their colours alone.
    for theme, rules in (("light", None), ("dark", _COLOUR_RULES)):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(_VIOLATIONS, rules) == [], f"{page.url} in {theme}"
    assert page.evaluate("document.scrollingElement.scrollWidth <= innerWidth"), page.url


def test_the_daily_the_boards_and_the_help_are_accessible(site, phone, crowd):
    crowd.finish_daily("W" * 32, 3)
    crowd.start_daily("Di", 1)
    page = phone()
    audit(page, "1 playing now")
    button(page, "Settings").click()
    audit(page, "Four-colour deck")
    page.keyboard.press("Escape")
    link(page, "Profile").click()
    audit(page, "No player yet")
    link(page, "How to play").click()
    audit(page, "Playing well")
    link(page, "Boards").click()
    audit(page, "1 playing now")
    link(page, "Big screen").click()
    audit(page, "1 playing now")
    page.go_back()
    link(page, "Past days").click()
    audit(page, "A tick marks")
    page.locator("[aria-current=date]").click()
    audit(page, "Start the clock")
    pages.give_name(page, "Ann")
    audit(page, "Would be")
    pages.resign(page)
    audit(page, "How everyone did")
    link(page, "Profile").click()
    button(page, "Show my private link").click()
    audit(page, "Daily, resigned")
    page.goto(page.get_by_label("Private link").input_value())
    audit(page, "signs you in as")
    page.goto(f"{site.url}/nowhere")
    audit(page, "There is no page")


def test_a_room_and_what_follows_a_run_are_accessible(open_site, phone):
    site = pages.with_solver(open_site)
    ann = phone(site.url)
    invitation = pages.race(ann, "canfield", seed=deals.WINNABLE, name="W" * 32)
    button(ann, "hard").click()
    audit(ann, "2 racers")
    bob = phone(invitation)
    audit(bob, "invites you")
    link(bob, "Just watch").click()
    audit(bob, "Waiting for the start")

    button(ann, "Start the race").click()
    audit(ann, "one deal")
    (table,) = pages.skip_countdown(site, ann)
    table.play("s")
    audit(ann, "Place")
    audit(bob, "The race is on")
    link(bob, "Big screen").click()
    audit(bob, "Scan to join")
    button(ann, "Menu").click()
    audit(ann, "The clock keeps running")
    pages.confirm(ann, "Resign")
    audit(ann, "Rematch")
    link(ann, "Replay of Hard bot").click()
    expect(ann.locator(".position")).to_have_count(2)
    audit(ann, "Cards over time")

    button(ann, "Challenge a friend").click()
    bob.goto(ann.get_by_label("Challenge link").input_value())
    audit(bob, "Can you beat")
    ann.keyboard.press("Escape")
    link(ann, "Review").click()
    audit(ann, "Practise from here")
    button(ann, "Practise from here").click()
    audit(ann, "Can this still be won?")


def test_the_site_can_be_installed_and_its_links_have_a_preview(site, visit):
    page = visit()
    invitation = visit(pages.race(page, "golf"))
    expect(heading(invitation)).to_be_visible()

    def meta(name):
        return invitation.locator(f"[property='og:{name}']").get_attribute("content")

    assert "invited" in meta("title")
    assert page.request.get(meta("image")).headers["content-type"] == "image/png"
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
