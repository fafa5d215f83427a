import gc
from collections import Counter

from samedeal_client import connect

from .playing import make_moves, soon

PARTS = ("HttpConnection", "Socket", "Visitor", "HeldRun", "RoomFeed", "Standings", "SeatFeed")


def parts_alive():
    names = (type(each).__name__ for each in gc.get_objects())
    return Counter(name for name in names if name in PARTS)


async def test_a_visit_is_freed_without_the_cycle_collector(site):
    """A server collects seldom, so whatever waits for the collector piles up for hours."""
    gc.collect()
    # The journal keeps its last batch until the next.
    before = parts_alive() + Counter(["HeldRun"])
    gc.disable()
    try:
        async with connect(site.url, "Ann") as ann:
            await make_moves(await (await ann.solo("golf")).run(), 2)
            await make_moves(await ann.daily("golf"), 2)
        await soon(lambda: not parts_alive() - before)
    finally:
        gc.enable()
