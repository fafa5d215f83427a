"""The browser client's files, as served."""

import re


async def test_an_invitation_has_its_own_preview_under_a_strict_policy(http):
    page = await http.get("/r/BCDFGH")
    assert "<title>You are invited to a solitaire race</title>" in page.text
    assert "{{" not in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


async def test_a_path_stays_text_in_the_page(http):
    page = await http.get('/r/"><script>{{title}}')
    assert '"><script>' not in page.text


async def test_an_unknown_page_is_the_app_with_a_404(http):
    page = await http.get("/no/such/page")
    assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert (await http.get("/%2e%2e/settings.py")).status_code == 404


async def test_assets_are_compressed_and_cached_for_good(http):
    script = re.search(r'src="(/assets/[^"]+\.js)"', (await http.get("/")).text)[1]
    packed = await http.get(script, headers={"Accept-Encoding": "gzip"})
    plain = await http.get(script, headers={"Accept-Encoding": "identity"})
    assert (packed.headers["Content-Encoding"], packed.text) == ("gzip", plain.text)
    assert "immutable" in packed.headers["Cache-Control"]


async def test_invitations_use_the_public_url(open_site, site, wire, http):
    for origin, at in (
        (None, site),
        ("https://cards.example", open_site(public_url="https://cards.example")),
    ):
        visitor = await wire(at, tab="")
        assert visitor.events[0]["invite_origin"] == origin
    assert (await http.get("/r/bcdfgh/qr.svg")).headers["Content-Type"] == "image/svg+xml"
