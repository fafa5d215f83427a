import asyncio
import socket
import ssl
import subprocess

import pytest

from samedeal_client import connect, link, session
from tests.client.races import COUNTDOWN_MS, cards, rejected, solo_run
from tests.client.relay import relay_to


async def sign_in(url, **options):
    async with connect(url, **options) as client:
        return client.name


@pytest.fixture
def certificate(tmp_path):
    path = tmp_path / "loopback.pem"
    options = "-x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", "req", *options.split(), "-keyout", path, "-out", path]
    subprocess.run(command, check=True, capture_output=True)
    return path


async def test_an_unreachable_server_is_named_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"Cannot reach Samedeal at {url}"):
            await sign_in(url, name="Ann")


async def test_a_bad_address_name_or_token_is_named(site):
    with pytest.raises(ValueError, match="not a server's address"):
        await sign_in(f"127.0.0.1:{site.port}", name="Ann")
    with rejected("bad_name"):
        await sign_in(site.url, name=" ")
    with rejected("bad_token"):
        await sign_in(site.url, token="wrong")


async def test_https_trusts_only_the_given_certificate(site, certificate):
    serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    serving.load_cert_chain(certificate)
    async with relay_to(site.port, serving) as relay:
        url = f"https://127.0.0.1:{relay.port}"
        trusting = ssl.create_default_context(cafile=certificate)
        assert await sign_in(url, name="Ann", ssl=trusting) == "Ann"
        with pytest.raises(ConnectionError, match="certificate"):
            await sign_in(url, name="Ann")


async def test_a_move_whose_answer_is_lost_is_made_once(relay, far):
    run = await solo_run(far)
    await relay.lose_answer_to(run.play("s"))
    await run.play("s")
    assert run.moves == ["s", "s"]
    assert (run.board.flips, relay.links) == (14, 2)


async def test_requests_whose_answers_are_lost_are_made_once(relay, far):
    room = await far.create_room("golf")
    await relay.lose_answer_to(room.add_bot())
    await relay.lose_answer_to(room.start())
    assert (len(room.view["members"]), room.round) == (2, 1)


async def test_a_silent_link_is_given_up_for_a_new_one(monkeypatch, relay):
    monkeypatch.setattr(session, "KEEPALIVE_S", 0.2)
    async with connect(f"http://127.0.0.1:{relay.port}", name="Ann") as ann:
        daily = await ann.daily("golf")
        relay.mute()
        await daily.play("s")
        assert daily.moves == ["s"]


async def test_a_move_in_flight_outlives_a_killed_server(serve, redis_url):
    server = await asyncio.to_thread(serve, redis_url=redis_url)
    async with connect(server.url, name="Ann") as ann:
        run, board = await solo_run(ann), await ann.follow("weekly", "golf")
        await run.play("s")
        in_flight = asyncio.gather(*map(run.play, "sss"))
        server.kill()
        await asyncio.to_thread(server.start)
        await in_flight
        assert run.moves == ["s"] * 4
        await run.resign()
        await board.until(lambda view: view["total"] == 1)


async def test_a_drained_client_returns_without_a_pause(monkeypatch, site, ann):
    monkeypatch.setattr(link, "FIRST_PAUSE_S", 1000)
    run = await solo_run(ann)
    site.call(lambda gateway: [socket.restart() for socket in list(gateway.sessions)])
    await asyncio.wait_for(run.play("s"), 30)
    assert run.moves == ["s"]


async def test_a_run_that_ended_unseen_does_not_wait_for_ever(site, relay, far, bob):
    bobs_room = await bob.create_room("golf", seconds=5)
    room = await far.join(bobs_room.code)
    await bobs_room.start()
    missed, _ = await cards(site, room, bobs_room)
    relay.mute()
    site.advance(6000)
    await bobs_room.until(lambda view: view["phase"] == "results")
    await bobs_room.start()
    relay.cut()
    with rejected("run_over"):
        await missed.finished()
    site.advance(COUNTDOWN_MS)
    assert (await room.run()).id != missed.id


async def test_a_displaced_seat_fails_its_calls_and_stays_away(site, relay, far):
    room = await far.solo("golf")
    run = await room.run()
    await run.play("s")
    waiting = asyncio.create_task(run.finished())
    async with connect(site.url, token=far.token) as again:
        assert (again.player, again.name) == (far.player, "Far")
        with rejected("seat_in_use"):
            await again.join(room.code, takeover=False)
        resumed = await (await again.join(room.code)).run()
        for call in (waiting, run.play("s"), room.start()):
            with rejected("seat_in_use"):
                await call
        await resumed.play("s")
        assert (resumed.id, resumed.moves, relay.links) == (run.id, ["s", "s"], 1)
    assert (await (await far.join(room.code)).run()).moves == ["s", "s"]


async def test_calls_fail_once_patience_runs_out(site):
    async with connect(site.url, name="Ann", patience_s=0.2) as ann:
        run = await solo_run(ann)
        await asyncio.to_thread(site.stop)
        with pytest.raises(ConnectionError, match="Cannot reach"):
            await run.play("s")


async def test_closing_fails_every_call_and_leaves_no_task(site):
    before = asyncio.all_tasks()
    async with connect(site.url, name="Ann") as ann:
        lobby, run = await ann.create_room("golf"), await solo_run(ann)
        waiting = [asyncio.create_task(call) for call in (lobby.run(), run.finished())]
    for call in (*waiting, run.play("s"), run.resign(), lobby.start(), ann.daily("golf")):
        with pytest.raises(ConnectionError, match="client is closed"):
            await call
    assert asyncio.all_tasks() == before
