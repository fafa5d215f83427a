"""Known deals, and the steps that many tests begin with."""

from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seeded_shoe

COUNTDOWN_MS = 3_000
GRACE_MS = 250
HOUR_MS = 60 * 60 * 1000

WINNABLE = "test-1"
UNWINNABLE = "test-6"
WINNING_LINE = """
    s s s s s s s s wf s s s s wf s s s s s s w3 s s s s s s s s s s s s s s s w2 s s s s s s s s s
    s w4 14 s w1 s s s s s s s s w4 s w3 s s s s s s s s s s s w4 r4 rf 14 r2 rf s s w1 s w1 41 24 s
    s s s s s s s w4 s w4 34 43 r3 s s s s w3 wf wf 3f 4f 3f 3f s s wf w3 wf 1f 1f 3f 3f 2f 2f 3f 1f
    s wf 4f s s s s s s s wf s w2 s s w2 s s s s s wf s s s s s wf s s s s s wf 1f 1f 3f 1f 3f 1f 3f
    3f 1f 1f s s wf s s s w1 wf 3f 23 s s s w2 w4 wf 4f 3f 1f 1f 3f 3f 3f 1f s wf wf 2f
""".split()  # noqa: SIM905


def golf_line(seed, length):
    """The moves of a player who always takes the first legal one."""
    board, moves = GAMES["golf"].start(seeded_shoe(seed)), []
    for _ in range(length):
        moves.append(board.legal_moves()[0])
        board = board.play(moves[-1])
    return moves


def bearer(client):
    return {"Authorization": f"Bearer {client.token}"}


def in_phase(phase):
    return lambda room: room["phase"] == phase


async def gather_room(clients, game="golf", **settings):
    host, *guests = clients
    room = await host.create_room(game, **settings)
    return [room, *[await guest.join(room.code) for guest in guests]]


async def start(site, rooms):
    """Start a round, skip its countdown, and return everyone's run."""
    await rooms[0].start()
    await rooms[0].until(in_phase("racing"))
    site.advance(COUNTDOWN_MS)
    return [await room.run() for room in rooms]


async def score(run, cards):
    """Play Golf until so many cards have been removed."""
    while run.cards < cards:
        await run.play(run.legal_moves[0])
    return run


async def play_all(run, moves):
    for move in moves:
        await run.play(move)


async def finish_daily(client, cards, game="golf"):
    run = await score(await client.daily(game), cards)
    await run.resign()
    return run
