"""The benchmarks' load generator must keep up with the protocol. Nothing here checks speed."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("The load generator needs Linux.", allow_module_level=True)

import psutil

from benchmarks.load import race
from benchmarks.load.guest import hang_up
from benchmarks.load.racer import Racer
from benchmarks.load.script import script
from benchmarks.load.servers import Server


async def test_it_plays_the_server_and_every_answer_checks(site):
    server = Server(psutil.Process(), site.port)

    async def without_countdown(*room):
        guests = await race.open_room(*room)
        site.advance(3000)
        return guests

    racers = await race.fill(site.port, 8, 4, 2, opener=without_countdown)
    played = await race.play(server, racers, 0, 2)
    hang_up(racer.guest for racer in racers)

    assert not played.faults
    assert played.tally.moves >= 16
    assert played.tally.flips
    assert played.tally.staleness
    assert all(racer.settled and racer.acked for racer in racers)


async def test_it_notices_a_wrong_card(site):
    (guest,) = await race.open_room(site.port, "golf", "dealt", 1)
    site.advance(3000)
    flip = next(step for step in script("golf", "dealt", 0, 40) if step.turned)
    ((position, _),) = flip.turned
    racer = Racer(guest, [flip._replace(turned=((position, "??"),))])
    await racer.begin()
    racer.burst(1)
    (fault,) = await race.settle([racer])
    hang_up([guest])

    assert "Move 1 turned" in fault
