"""A guest's profile, settings and data."""

import json

from playwright.sync_api import expect

from . import pages
from .pages import button, heading, link, rows


def test_a_profile_is_renamed_carried_to_another_device_downloaded_and_deleted(site, visit):
    page = visit()
    for cards in (2, 1):
        page.goto(site.url)
        pages.clear(pages.solo(page, "golf"), cards)
        pages.resign(page)
    link(page, "Profile").click()
    pages.give_name(page, "Ann")
    expect(heading(page)).to_have_text("Ann")
    expect(rows(page, "Runs")).to_contain_text(["1 card", "2 cards"])
    expect(page.get_by_role("img", name="Cards in your last 2 runs")).to_be_visible()

    button(page, "Show my private link").click()
    private = page.get_by_label("Private link").input_value()
    token = private.partition("#")[2]
    phone, asked = visit(), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(private)
    button(phone, "Continue").click()
    expect(heading(phone)).to_have_text("Ann")
    expect(rows(phone, "Runs")).to_have_count(2)
    assert not [url for url in [*asked, phone.url] if token in url]

    with phone.expect_download() as download:
        button(phone, "Download my data").click()
    assert len(json.loads(download.value.path().read_text())["moves"]) == 2

    pages.confirm(phone, "Delete me")
    expect(phone.get_by_text("are deleted")).to_be_visible()
    phone.goto(f"{site.url}/boards/alltime/golf")
    expect(phone.get_by_text("No results yet")).to_be_visible()
    phone.goto(private)
    expect(heading(phone)).to_have_text("That link does not work")


def test_settings_apply_at_once_and_are_remembered(visit):
    page = visit(color_scheme="light")
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    button(page, "Settings").click()
    page.get_by_role("radio", name="Dark").check()
    page.get_by_label("Left-handed layout").check()
    page.reload()
    assert page.evaluate(background) != light

    table = pages.solo(page, "golf")
    assert table.point("s")[0] < table.point("w")[0]
