"""A run outlives its page, its link and its server."""

import msgpack
from playwright.sync_api import expect

from . import pages
from .pages import button, heading, rows
from .table import Table

RECONNECTING = "Reconnecting…"


def test_a_refresh_keeps_the_board_the_score_and_the_clock(site, visit):
    page = visit()
    table = pages.solo(page, "golf")
    pages.clear(table, 3)
    before = table.piles()
    site.advance(60_000)
    page.reload()
    assert (table.wait().piles(), pages.score(page)) == (before, 3)
    assert 90 < pages.clock_s(page) <= 120


def test_moves_made_while_the_server_is_dead_count_once_it_is_back(serve, visit):
    server = serve()
    page = visit(server.url)
    pages.race(page, "golf", seed="resume 0")
    button(page, "Start the race").click()
    table = Table(page).wait()
    table.play("s")

    server.kill()
    expect(page.get_by_text(RECONNECTING)).to_be_visible()
    table.play(table.golf_move())
    before = table.piles()
    assert pages.score(page) == 1

    watcher = visit(server.start().url + f"/r/{page.url[-6:]}/watch")
    expect(rows(watcher, "Standings")).to_contain_text(["1 card"])
    expect(page.get_by_text(RECONNECTING)).to_have_count(0)
    page.reload()
    assert table.wait().piles() == before


def test_a_link_that_dies_silently_is_noticed_and_its_moves_are_sent_again(site, visit):
    links = []

    def connect(socket):
        server, number = socket.connect_to_server(), len(links)
        links.append("alive")
        socket.on_message(lambda frame: links[number] == "alive" and server.send(frame))

    page = visit()
    page.clock.install()
    page.route_web_socket("**/ws", connect)
    page.reload()
    table = pages.solo(page, "golf")
    links[0] = "dead"
    table.press("s")
    expect(table.root.locator(".card-awaited")).to_have_count(1)

    page.clock.run_for(11_000)
    assert (table.wait().moves, links) == (1, ["dead", "alive"])


def test_a_second_tab_can_take_the_seat_or_join_as_someone_else(site, visit):
    first = visit()
    invitation = pages.race(first, "golf")
    other = first.context.new_page()
    other.goto(invitation)
    button(other, "Join as someone else").click()
    pages.join(other, "Bob")
    other.reload()
    expect(rows(other, "Members").filter(has_text="you")).to_contain_text("Bob")

    table, _ = pages.start(site, first, other)
    table.play("s")
    before = table.piles()
    second = first.context.new_page()
    second.goto(invitation)
    button(second, "Play here").click()
    assert Table(second).wait().piles() == before
    expect(heading(first)).to_have_text("Moved to another tab")

    first.close()
    Table(second).play("s")
    second.reload()
    assert Table(second).wait().moves == 2


def test_a_player_whom_the_server_has_forgotten_starts_afresh(site, visit):
    guest = {"token": "lost", "player": "p", "name": "Ann", "named": True}
    page = visit()
    page.evaluate("guest => { localStorage['samedeal.guest'] = JSON.stringify(guest) }", guest)
    page.reload()
    expect(page.get_by_text("starting afresh")).to_be_visible()
    assert pages.solo(page, "golf").moves == 0


def test_players_are_told_while_the_store_is_away_and_lose_nothing(serve, visit):
    server = serve()
    page = visit(server.url)
    table = pages.solo(page, "golf")
    (store,) = [child for child in server.children() if "-server" in child.name()]

    store.suspend()
    try:
        table.press("s")
        expect(page.locator(".link-status p")).to_be_visible()
    finally:
        store.resume()
    expect(page.locator(".link-status p")).to_have_count(0)
    page.reload()
    assert table.wait().moves == 1


def test_a_request_that_the_store_may_have_applied_is_not_made_twice(visit):
    asked = []

    def connect(socket):
        server = socket.connect_to_server()

        def forward(frame):
            message = msgpack.unpackb(frame)
            if message["type"] in ("add_bot", "configure"):
                asked.append(message["type"])
                if asked.count(message["type"]) == 1:
                    error = {"type": "error", "code": "store_away", "message": "No store."}
                    socket.send(msgpack.packb(error | {"ref": message["ref"]}))
            server.send(frame)

        socket.on_message(forward)

    page = visit()
    page.route_web_socket("**/ws", connect)
    page.reload()
    pages.race(page, "golf")
    button(page, "easy").click()
    # A setting is safe to repeat, and its repeat comes after any of the bot's.
    page.get_by_role("combobox").select_option("60")
    expect(page.get_by_text("No store.")).to_be_visible()
    while asked.count("configure") < 2 and page.get_by_text("No store.").count():
        page.wait_for_timeout(50)
    assert asked == ["add_bot", "configure", "configure"]
    expect(rows(page, "Members")).to_have_count(2)
