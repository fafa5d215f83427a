"""What the table shows, at any size and in any setting."""

import json

from playwright.sync_api import expect

from . import deals, pages

SCREENS = [(320, 568), (360, 640), (390, 844), (768, 1024), (1440, 900), (3840, 2160)]

_OFF_SCREEN = """() => [...document.querySelectorAll('.card:not([hidden]), .table-undo')]
    .map(card => card.getBoundingClientRect())
    .filter(box => box.x < 0 || box.y < 0 || box.right > innerWidth || box.bottom > innerHeight)
    .length"""
_SCROLLS = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


def with_settings(**settings):
    stored = json.dumps(json.dumps(settings))
    return f"if (location.host) localStorage['samedeal.settings'] = {stored}"


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    # One frame to notice the new size, and one to fit it.
    table.settle()
    table.settle()


def test_a_column_of_twenty_fits_every_screen_either_way_up(site, visit):
    page = visit(reduced_motion="reduce")
    table = deals.canfield(site, page, *deals.TWENTY)
    assert len(table.piles()["4"]) == 20
    for width, height in (*SCREENS, *(screen[::-1] for screen in SCREENS)):
        resize(table, width, height)
        assert page.evaluate(_OFF_SCREEN) == 0, (width, height)
        assert not page.evaluate(_SCROLLS), (width, height)
        assert table.pile("s").bounding_box()["width"] >= max(44, min(width, height) / 9)


def test_empty_foundations_show_the_new_base_after_a_rematch_a_rotation_and_a_reconnect(
    site, visit
):
    def expect_base(rank):
        hearts = table.pile("fH")
        expect(hearts).to_have_accessible_name(
            f"Hearts foundation: empty, waits for {rank} of hearts."
        )
        return hearts.locator(".pile-base .card-rank").get_attribute("d")

    page = visit(**deals.PHONE)
    site.stock(deals.WINNABLE)
    pages.race(page, "canfield")
    (table,) = pages.start(site, page)
    expect_base(2)
    pages.resign(page)

    site.stock(deals.TWO_WAYS)
    pages.button(page, "Rematch").click()
    (table,) = pages.skip_countdown(site, page)
    nine = table.root.locator('[data-card="9S"] .card-rank').get_attribute("d")
    assert expect_base(9) == nine
    resize(table, 640, 360)
    assert expect_base(9) == nine
    site.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    site.start()
    table.play("s", "touch")
    assert expect_base(9) == nine


def test_a_card_has_moved_by_the_first_frame_unless_motion_is_reduced(site, visit):
    first_frame = """async () => {
        const place = () => document.querySelector('[data-card="AD"]').getBoundingClientRect().x;
        await Promise.all(document.getAnimations().map(animation => animation.finished));
        const before = place();
        dispatchEvent(new KeyboardEvent("keydown", { key: "r" }));
        await new Promise(requestAnimationFrame);
        const first = place();
        await new Promise(done => setTimeout(() => requestAnimationFrame(done)));
        await Promise.all(document.getAnimations().map(animation => animation.finished));
        return (first - before) / (place() - before);
    }"""
    shares = []
    for motion in ("no-preference", "reduce"):
        page = visit(reduced_motion=motion)
        deals.canfield(site, page, deals.EVERY_WAY)
        shares.append(page.evaluate(first_frame))
    assert 0 < shares[0] < 1
    assert shares[1] == 1


def test_the_left_handed_layout_and_the_four_colour_deck(site, visit):
    inks = """() => new Set([...document.querySelectorAll('[data-card] g')]
        .map(art => getComputedStyle(art).color)).size"""
    for chosen in (False, True):
        page = visit(script=with_settings(leftHanded=chosen, fourColour=chosen), **deals.PHONE)
        table = deals.canfield(site, page, deals.EVERY_WAY)
        stock, first, last = (table.point(pile)[0] for pile in "s14")
        assert stock < first < last if chosen else first < last < stock
        assert page.evaluate(inks) == (4 if chosen else 2)


def test_sound_and_vibration_are_off_until_chosen(site, visit):
    listen = """
        window.cues = new Set();
        navigator.vibrate = () => cues.add("vibration");
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => cues.add("sound");
    """
    for chosen in ([], ["sound", "vibration"]):
        page = visit(script=listen + with_settings(**dict.fromkeys(chosen, True)))
        deals.canfield(site, page, deals.EVERY_WAY).play("rf")
        assert page.evaluate("[...cues].sort()") == chosen
