"""Taps, drags and keys, on Canfield's table."""

from random import Random

import pytest
from playwright.sync_api import expect

from samedeal_protocol.codec import decode_events
from samedeal_protocol.games import GAMES
from tests.servers import eventually

from . import deals, pages
from .table import Table

WINNING = deals.WINNING.split()


def assert_one_win(site, page):
    ((result, moves),) = eventually(lambda: deals.stored_runs(site, page))
    assert (result["ending"], result["cards"], moves) == ("won", 52, WINNING)


def tab_to(page, control):
    for _ in range(30):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError("Tab never reaches it.")


def test_canfield_is_won_by_keyboard_alone(site, visit):
    site.stock(deals.WINNABLE)
    page = visit()
    tab_to(page, page.get_by_role("radio", name="Golf rush"))
    page.keyboard.press("ArrowRight")
    page.locator("body").press("Shift+Tab")
    tab_to(page, pages.button(page, "Play solo"))
    page.keyboard.press("Enter")
    Table(page).wait().play_all(WINNING, "key")
    assert_one_win(site, page)


def test_canfield_is_won_by_touch_on_a_phone_and_a_double_tap_wins_once(site, visit):
    page = visit(**deals.PHONE)
    table = deals.canfield(site, page, deals.WINNABLE)
    table.play_all(WINNING[:-1], "touch")
    last = table.point("w")
    page.touchscreen.tap(*last)
    page.touchscreen.tap(*last)
    assert_one_win(site, page)


def test_canfield_is_won_by_dragging(site, visit):
    page = visit()
    deals.canfield(site, page, deals.WINNABLE).play_all(WINNING, "drag")
    assert_one_win(site, page)


@pytest.mark.parametrize("game", GAMES)
def test_random_taps_double_taps_drags_and_keys_make_only_legal_moves(site, visit, game):
    page = visit()
    events = []
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda data: events.extend(decode_events(data))),
    )
    page.reload()
    seed = deals.WINNABLE
    table = (deals.canfield if game == "canfield" else deals.golf)(site, page, seed)
    random = Random(7)
    points = [table.point(pile, buried) for pile in GAMES[game].piles for buried in (False, True)]
    gestures = (
        lambda: page.mouse.click(*random.choice(points)),
        lambda: page.mouse.dblclick(*random.choice(points)),
        lambda: table.drag(*random.sample(points, 2)),
        lambda: page.keyboard.press(random.choice([*"1234567ssrwwfu", "Shift+w", "Escape"])),
    )
    for _ in range(100):
        random.choice(gestures)()
    table.settle()
    shown = table.piles()
    pages.resign(page)
    ((_, moves),) = deals.stored_runs(site, page)
    assert len(moves) >= 8
    assert shown == deals.face_up(game, seed, moves)
    assert "ack" in (kinds := {event["type"] for event in events})
    assert not kinds & {"refused", "error"}


def test_refused_taps_shake_and_add_no_undo_step(site, visit):
    page = visit()
    table = deals.canfield(site, page, deals.TWO_WAYS)
    dealt = table.piles()
    table.play("s")
    shakes = page.evaluate_handle("""() => {
        const shaken = [], animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (frames.translate) shaken.push(this.dataset.pile);
            return animate.call(this, frames, timing);
        };
        return shaken;
    }""")
    table.press("3")
    table.press("4", "key")
    table.drag(table.point("1"), table.point("3"))
    assert shakes.json_value() == ["3", "4", "1"]
    table.play("u")
    assert table.piles() == dealt
    expect(pages.button(page, "Undo")).to_be_disabled()


def test_several_targets_light_up_until_one_is_chosen_or_the_choice_is_cancelled(site, visit):
    page = visit()
    table = deals.canfield(site, page, deals.TWO_WAYS)
    lit = table.root.locator(".pile:has(.pile-target)")
    x, y = table.point("1")
    for cancel in (
        lambda: page.keyboard.press("Escape"),
        lambda: table.press("s"),
        lambda: page.mouse.click(x, y + 250),
    ):
        table.press("r")
        expect(lit).to_have_count(2)
        assert [pile.get_attribute("data-pile") for pile in lit.all()] == ["1", "2"]
        cancel()
        expect(lit).to_have_count(0)
    table.press("r")
    table.press("2")
    table.settle(1)
    assert table.piles() == deals.face_up("canfield", deals.TWO_WAYS, ["r2"])


def test_a_tap_prefers_the_foundation_but_a_drag_or_shift_reaches_a_column(site, visit):
    table = deals.canfield(site, visit(), deals.EVERY_WAY)
    for move, by in (("rf", "tap"), ("r4", "drag"), ("r1", "key")):
        table.play(move, by)
        assert table.piles() == deals.face_up("canfield", deals.EVERY_WAY, [move])
        table.play("u")


def test_on_a_phone_a_column_of_twelve_drags_and_a_wobble_is_still_a_tap(site, visit):
    page = visit(**deals.PHONE)
    seed, moves = deals.TWELVE
    table = deals.canfield(site, page, seed, moves)
    made = moves.split()
    assert len(table.piles()["2"]) == 12
    landed = deals.face_up("canfield", seed, [*made, "21"])

    table.play("21", "swipe")
    assert table.piles() == landed
    assert page.evaluate("[scrollX, scrollY, visualViewport.pageTop]") == [0, 0, 0]

    table.play("u", "touch")
    x, y = table.point("2", buried=True)
    table.drag((x, y), (x + 3, y), finger=True)
    table.settle(len(made) + 3)
    assert table.piles() == landed


def test_a_screen_reader_is_told_the_piles_and_each_move_and_can_press_them(site, visit):
    page = visit()
    table = deals.canfield(site, page, deals.TWO_WAYS)
    voice = table.root.locator("[aria-live]")
    expect(voice).to_contain_text("The reserve shows jack of hearts.")
    expect(pages.button(page, "Stock: 34 cards.")).to_be_visible()
    expect(pages.button(page, "Hearts foundation: empty, waits for 9 of hearts.")).to_be_visible()

    pages.button(page, "Column 3: 2 of spades.").press("Enter")
    expect(voice).to_contain_text("No move from column 3.")
    pages.button(page, "Reserve: jack of hearts, 13 cards.").press("Enter")
    expect(voice).to_contain_text("Choose column 1 or column 2.")
    pages.button(page, "Column 2: queen of clubs. A target.").press("Space")
    expect(voice).to_contain_text("Jack of hearts from the reserve to column 2.")
    expect(voice).to_contain_text("The reserve shows 8 of clubs.")
    expect(pages.button(page, "Column 2: jack of hearts, on queen of clubs.")).to_be_focused()


def test_a_card_passing_over_undo_does_not_catch_its_tap(site, visit):
    table = deals.canfield(site, visit(), deals.EVERY_WAY)
    table.play("rf")
    table.root.evaluate("""table => {
        const [home, undo] = [table, table.querySelector('.table-undo')]
            .map(element => element.getBoundingClientRect());
        const over = `translate(${undo.x - home.x}px, ${undo.y - home.y}px)`;
        table.querySelector('[data-card]').animate({ transform: [over, over] }, 60_000);
    }""")
    table.play("u")
    assert table.piles() == deals.face_up("canfield", deals.EVERY_WAY, [])
