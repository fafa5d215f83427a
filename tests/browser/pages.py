"""The steps that many tests share, taken as a person would."""

from playwright.sync_api import expect

from samedeal_protocol.games import GAMES

from ..servers import eventually
from .table import Table

COUNTDOWN_MS = 3000


def button(page, name):
    return page.get_by_role("button", name=name)


def link(page, name):
    return page.get_by_role("link", name=name)


def heading(page):
    return page.get_by_role("heading", level=1)


def rows(page, label):
    return page.get_by_role("list", name=label).get_by_role("listitem")


def score(page):
    return int(page.locator("[data-score]").get_attribute("data-score"))


def clock_s(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your name").press("Enter")


def choose(page, game):
    page.get_by_role("radio", name=GAMES[game].title).check()


def solo(page, game):
    """From the home page to a table in play."""
    choose(page, game)
    button(page, "Play solo").click()
    return Table(page).wait()


def race(page, game, seconds=None, seed=None, name="Ann"):
    """From the home page to the lobby of a new room. Returns the invitation."""
    choose(page, game)
    button(page, "Race a friend").click()
    give_name(page, name)
    invitation = page.get_by_label("Invitation link").input_value()
    if seconds:
        before = heading(page).inner_text()
        page.get_by_role("combobox").select_option(str(seconds))
        if seconds != GAMES[game].race_s:
            expect(heading(page)).not_to_have_text(before)
    if seed:
        page.get_by_text("Play a known deal").click()
        page.get_by_label("Seed").fill(seed)
        button(page, "Use seed").click()
        expect(heading(page)).to_contain_text("typed seed")
    return invitation


def join(page, name):
    """From an invitation to the lobby."""
    give_name(page, name)
    expect(rows(page, "Members").filter(has_text=name)).to_be_visible()
    return page


def pass_time(site, ms, *pages):
    """Move the server's clock on, and wake the pages so that they read it."""
    site.advance(ms)
    for page in pages:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def skip_countdown(site, *pages):
    """Returns each page's table."""
    pages[0].wait_for_selector(".countdown, .play")
    pass_time(site, COUNTDOWN_MS, *pages)
    return [Table(page).wait() for page in pages]


def start(site, host, *others):
    button(host, "Start the race").click()
    return skip_countdown(site, host, *others)


def clear(table, cards, by="tap"):
    """Play Golf until the score is this many cards."""
    while score(table.page) < cards:
        table.play(table.golf_move(), by)


def confirm(page, verb):
    """Press a button, and then agree to its question."""
    button(page, verb).click()
    page.get_by_role("dialog").last.get_by_role("button", name=verb).click()


def resign(page):
    button(page, "Menu").click()
    confirm(page, "Resign")
    expect(page.locator(".play")).to_have_count(0)


def with_solver(open_site):
    """A server that can prove typed seeds, give hints and review runs."""
    site = open_site(solver_workers=1, stock_deals=0)
    eventually(site.gateway.house.solver.ready.is_set, patience_s=180)
    return site
