"""One player, with as many moves as a run can have."""

from collections.abc import Sequence
from contextlib import nullcontext

from samedeal_protocol.games import TURN, UNDO, Move

from ..load import race
from ..load.guest import Guest
from ..load.script import script
from ..load.servers import Server
from ..load.wire import WrongAnswer
from .stopwatch import Stopwatch

BURST = 250
"""A connection may send this many at once, so a run reconnects this often to save minutes."""
RESUMES = 10
SEED = race.room_seed(0)


async def alone(server: Server, game: str, seed: str | None = None) -> Guest:
    """A player in a race of one, with the cards on the table."""
    (guest,) = await race.gather_room(server.port, game, seed, 1)
    await guest.ask("start")
    await guest.until("snapshot")
    return guest


async def play_out(
    server: Server, guest: Guest, moves: Sequence[tuple[Move, int]], watch: Stopwatch | None = None
) -> Guest:
    for first in range(0, len(moves), BURST):
        with watch.lap() if watch else nullcontext():
            await guest.rush(moves[first : first + BURST])
        guest = await guest.come_back(server.port)
    return guest


async def golf_run(server: Server, moves: int) -> Guest:
    line = [step[:2] for step in script("golf", SEED, 0, moves)]
    return await play_out(server, await alone(server, "golf", SEED), line)


async def deep_undo(server: Server, depth: int, watch: Stopwatch) -> None:
    """Canfield moves undone, back to the deal."""
    guest = await alone(server, "canfield")
    dealt = guest.run["piles"]
    guest = await play_out(server, guest, [(TURN, 1)] * depth)
    guest = await play_out(server, guest, [(UNDO, 1)] * depth, watch)
    guest.transport.abort()
    if guest.run["piles"] != dealt:
        raise WrongAnswer("Undo did not lead back to the deal.")


async def resume_golf(server: Server, moves: int, watch: Stopwatch) -> None:
    """Moves in a Golf run that is resumed ten times."""
    await _resume(server, await golf_run(server, moves), moves, watch)


async def resume_canfield(server: Server, moves: int, watch: Stopwatch) -> None:
    """Turns of the stock in a Canfield run that is resumed ten times."""
    guest = await play_out(server, await alone(server, "canfield"), [(TURN, 1)] * moves)
    await _resume(server, guest, moves, watch)


async def _resume(server: Server, guest: Guest, moves: int, watch: Stopwatch) -> None:
    for _ in range(RESUMES):
        with watch.lap():
            guest = await guest.come_back(server.port)
        if len(guest.run["moves"]) != moves:
            raise WrongAnswer(f"{moves} moves came back as {len(guest.run['moves'])}.")
    guest.transport.abort()
    watch.note_spread("one took", [lap.wall for lap in watch.laps])
