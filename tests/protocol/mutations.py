"""Damage for the fuzz tests."""


def damaged(data, rng):
    """`data` with a few bytes changed, dropped, added or repeated."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 1, 4, 40])
        filler = [b"", rng.randbytes(1), rng.randbytes(4), b"%d" % rng.randrange(10)]
        data[start:end] = rng.choice([*filler, data[start:end] * 2])
    return bytes(data)
