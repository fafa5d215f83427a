"""A room's viewers, when the store fails at an awkward moment."""

from redis import Redis

from samedeal_server.store import StoreAway

from .plays import COUNTDOWN_MS, gather_room, in_phase, start


async def test_a_round_that_the_store_lost_can_be_dealt_again(site, guest, redis_url):
    (room,) = await gather_room([await guest("Ann")])
    watched = await (await guest()).watch(room.code)
    with Redis.from_url(redis_url) as redis:
        before = {key: redis.dump(key) for key in redis.scan_iter()}
        (lost,) = await start(site, [room])
        with redis.pipeline() as rollback:
            rollback.flushall()
            for key, value in before.items():
                rollback.restore(key, 0, value)
            rollback.execute()
        redis.client_kill_filter(_type="pubsub")
    await room.until(in_phase("lobby"))

    (run,) = await start(site, [room])
    assert (room.round, run.id == lost.id) == (1, False)
    await run.play("s")
    await watched.until(lambda view: view["round"] and view["round"]["seats"][0]["progress"])


async def test_a_change_is_shown_even_if_the_store_failed_while_it_was_being_read(site, wire):
    ann, watcher = await wire(name="Ann"), await wire(tab="")
    await ann.do("create", game="golf")
    await watcher.do("watch", code=(await ann.room())["code"])
    runs = site.gateway.house.context.store.runs

    async def fail_once(*args, **kwargs):
        del runs.read
        raise StoreAway

    runs.read = fail_once
    assert await ann.ask("start") == "store_away"
    site.advance(COUNTDOWN_MS + 10_000)
    assert (await watcher.room(in_phase("racing")))["round"]["number"] == 1
    await ann.snapshot()
