from math import inf
from time import monotonic

from samedeal_server.play.outlet import Outlet, Wheel, broadcast


class Recorder(Outlet):
    charge = restart = None

    def __init__(self, wheel):
        super().__init__(wheel)
        self.frames = []

    def flush(self):
        self.frames.append(self.pending)
        self.pending, self.due = b"", inf


async def test_events_share_the_frame_of_the_one_due_first():
    wheel, now = Wheel(), monotonic()
    ann, bob = Recorder(wheel), Recorder(wheel)
    ann.send(b"ack,", now + 300)
    broadcast([ann, bob], b"score,", now + 100, but=bob)
    broadcast([ann, bob], b"outline,", now + 200, but=None)

    wheel.flush_before(now + 50)
    assert (ann.frames, bob.frames) == ([], [])
    wheel.flush_before(now + 150)
    assert (ann.frames, bob.frames) == ([b"ack,score,outline,"], [])

    # The time that the first ack was given no longer hurries anything.
    ann.send(b"later,", now + 400)
    wheel.flush_before(now + 350)
    assert (ann.frames, bob.frames) == ([b"ack,score,outline,"], [b"outline,"])
    wheel.flush_before(inf)
    assert ann.frames[1:] == [b"later,"]
    assert not wheel
