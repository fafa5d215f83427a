"""What one client may take, and what becomes of one that takes more."""

import asyncio

import httpx
import msgpack
import pytest
import websockets

from samedeal_client import Rejected
from samedeal_server.clock import Clock
from samedeal_server.gateway import KEEPALIVE_MS, http_connection
from samedeal_server.gateway import limits as limits_module
from samedeal_server.gateway.limits import Limits
from samedeal_server.settings import Settings

from ..servers import eventually
from .plays import HOUR_MS, bearer, finish_daily, gather_room, score, start


def sessions(site):
    return site.call(lambda gateway: len(gateway.sessions))


async def handshake(site, **options):
    """The HTTP status of an attempt to open a socket."""
    try:
        async with websockets.connect(site.url.replace("http", "ws") + "/ws", **options):
            return 101
    except websockets.InvalidStatus as refusal:
        return refusal.response.status_code


async def test_a_watcher_who_stops_reading_slows_nobody_and_is_disconnected(site, guest, wire):
    ann = await guest("Ann")
    board = await ann.follow("daily", "golf")
    stalled = await wire(tab="")
    await stalled.do("follow", period="daily", game="golf")
    stalled.socket.transport.pause_reading()
    for cards in (1, 2, 3):
        await finish_daily(await guest(f"P{cards}"), cards)
        await board.until(lambda view, total=cards: view["total"] == total)

    def is_connected(gateway):
        return any(session.visitor.player is None for session in gateway.sessions.values())

    eventually(lambda: site.advance(KEEPALIVE_MS) or not site.call(is_connected))
    stalled.socket.transport.abort()


async def test_unread_output_is_bounded(site, wire):
    stalled = await wire(tab="")
    stalled.socket.transport.pause_reading()

    def send_a_megabyte(gateway):
        for socket in list(gateway.sessions):
            socket.send(b"\xc0" * 2**20)

    for _ in range(40):
        site.call(send_a_megabyte)
    assert sessions(site) == 0
    stalled.socket.transport.abort()


async def test_a_flood_is_cut_off_while_others_play(site, guest, wire):
    (run,) = await start(site, await gather_room([await guest("Ann")]))
    flooder = await wire(tab="")
    for _ in range(3000):
        flooder.socket.protocol.send_binary(msgpack.packb({"type": "ping"}))
    flooder.socket.transport.write(b"".join(flooder.socket.protocol.data_to_send()))
    await score(run, 3)
    assert (await flooder.next("error"))["code"] == "rate_limited"
    assert len([event for event in flooder.events if event["type"] == "pong"]) < 1000


async def test_a_reconnects_burst_is_within_the_rate(site, guest):
    site.stock("any")
    run = await (await (await guest("Ann")).solo("canfield")).run()
    await asyncio.gather(*(run.play("s") for _ in range(300)))
    assert len(run.moves) == 300


async def test_a_huge_frame_closes_the_socket_with_the_reason(wire):
    ann = await wire(name="Ann")
    await ann.socket.send(b"x" * 100_000)
    await ann.socket.wait_closed()
    assert ann.socket.close_code == 1009
    assert "exceeds limit" in ann.socket.close_reason


async def test_only_our_own_pages_and_allowed_ones_may_connect(open_site):
    site = open_site(public_url="https://Cards.example/", allowed_origins="https://a.example")
    for origin in (None, site.url, "https://cards.example", "https://a.example"):
        assert await handshake(site, origin=origin) == 101
    for origin in ("https://evil.example", "null", f"{site.url}.evil.example"):
        assert await handshake(site, origin=origin) == 403


async def test_connections_are_counted_for_each_address(open_site, wire):
    site = open_site(connections_per_address=2)
    first, _ = await wire(site), await wire(site)
    assert await handshake(site) == 429
    assert await handshake(site, local_addr=("127.0.0.2", 0)) == 101
    await first.socket.close()
    eventually(lambda: sessions(site) == 1)
    assert await handshake(site) == 101


async def test_forwarded_addresses_count_only_from_a_trusted_proxy(open_site, stack):
    for proxies, status in (("", 429), ("127.0.0.1", 101)):
        site = open_site(connections_per_address=1, trusted_proxies=proxies)
        url = site.url.replace("http", "ws") + "/ws"
        one = {"X-Forwarded-For": "203.0.113.1"}
        await stack.enter_async_context(websockets.connect(url, additional_headers=one))
        assert (
            await handshake(site, additional_headers={"X-Forwarded-For": "203.0.113.2"}) == status
        )
        assert await handshake(site, additional_headers=one) == 429


def test_an_address_is_the_nearest_hop_that_is_not_a_proxy():
    limits = Limits(Settings(trusted_proxies="10.0.0.0/8"), Clock())
    assert limits.address("10.0.0.1", ["192.0.2.9, 203.0.113.1", "10.0.0.2"]) == "203.0.113.1"
    assert limits.address("10.0.0.1", ["nonsense"]) == "10.0.0.1"
    assert limits.address("::ffff:10.0.0.1", ["203.0.113.1"]) == "203.0.113.1"
    assert limits.address("2001:db8::1", []) == limits.address("2001:db8::2", ["192.0.2.9"])


async def test_guests_rooms_and_wrong_codes_run_out_and_come_back(open_site, guest):
    site = open_site(guests_per_hour=2, rounds_per_hour=1, wrong_codes_per_hour=1)
    ann, bob = await guest("Ann", site), await guest("Bob", site)
    room = await ann.create_room("golf")
    with pytest.raises(Rejected, match="No room has that code"):
        await bob.join("ZZZZZZ")
    attempts = {
        "new guests": lambda: guest("Cat", site),
        "rooms and rounds": lambda: ann.create_room("golf"),
        "wrong room codes": lambda: bob.join(room.code),
    }
    for what, attempt in attempts.items():
        with pytest.raises(Rejected, match=f"Too many {what}. Try again in"):
            await attempt()
    site.advance(HOUR_MS)
    for attempt in attempts.values():
        await attempt()


async def test_a_classroom_behind_one_address_is_within_every_default(site, guest):
    pupils = await asyncio.gather(*(guest(f"Pupil {n}") for n in range(60)))
    for pupil in pupils:
        with pytest.raises(Rejected, match="No room"):
            await pupil.join("TYPO")
    runs = await asyncio.gather(*(finish_daily(pupil, 1) for pupil in pupils))
    assert {run.score for run in runs} == {1}


async def test_http_requests_are_rationed_but_probes_are_not(open_site):
    async with httpx.AsyncClient(base_url=open_site(requests_per_minute=2).url) as http:
        assert [(await http.get("/")).status_code for _ in range(3)] == [200, 200, 429]
        assert (await http.get("/healthz")).status_code == 200


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: x"])
async def test_a_connection_that_never_finishes_a_request_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(http_connection, "REQUEST_S", 0.01)
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(sent)
    answer = await asyncio.gather(reader.read(), return_exceptions=True)
    assert answer[0] == b"" or isinstance(answer[0], ConnectionError)
    writer.close()


async def test_an_oversized_request_is_refused(http):
    reply = await http.get("/", headers={"X-Padding": "x" * 40_000})
    assert (reply.status_code, reply.text) == (413, "A request can have at most 32768 bytes.\n")


async def test_long_requests_count_by_their_length(guest, http, monkeypatch):
    monkeypatch.setattr(limits_module, "_REQUEST_S", 1e-12)
    headers = bearer(await guest("Ann"))
    replies = await asyncio.gather(*(http.get("/api/me/export", headers=headers) for _ in range(3)))
    assert sorted(reply.status_code for reply in replies) == [200, 429, 429]
