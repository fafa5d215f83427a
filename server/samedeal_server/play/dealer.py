"""Turns a room's wish for a round into a seed, seats and runs."""

import secrets
from collections.abc import Sequence
from itertools import islice
from random import Random

from samedeal_protocol.bots import ghost_moves
from samedeal_protocol.games import GAMES, Game
from samedeal_protocol.shuffle import seeded_shoe
from samedeal_protocol.views import Racer

from ..store import new_id
from ..store.records import Member, Room, Round, RunSpec, Seat, TimedMove
from ..store.rooms import RoomState
from ..store.runs import NewRun
from ..tasks import paced
from .context import Context

COUNTDOWN_MS = 3_000


def new_seed() -> str:
    return secrets.token_hex(16)


def unproved_seed(game: Game) -> str | None:
    """A fresh seed, or None for a game whose seeds must come from the stock."""
    return None if game.proved_deals else new_seed()


async def deal(context: Context, state: RoomState) -> None:
    """Begin the round that was asked for, unless it must wait for a proved deal or a player.

    The seed is claimed under the round's id, so any number of tries use up one deal.
    """
    room, store = state.room, context.store
    game, round_id = GAMES[room.game], room.next_round
    members = [member for member in room.members if member.present]
    if round_id is None or all(member.level for member in members):
        return
    seed = await store.rounds.claim_seed(round_id, game.name, room.seed or unproved_seed(game))
    if seed is None:
        return

    source = await store.runs.read(room.source_run) if room.source_run else None
    opening = (
        [TimedMove(0, move) for _, move in islice(source.moves, room.source_moves)]
        if source
        else []
    )
    bots = {each.player: await _bot_moves(room, each, seed) for each in members if each.level}
    starts_at = context.clock.now() + (COUNTDOWN_MS if room.mode in ("race", "ghost") else 0)

    def new_run(player: str, racer: Racer, moves: Sequence[TimedMove], bot: str | None) -> NewRun:
        spec = RunSpec(
            id=new_id(),
            round=round_id,
            mode=room.mode,
            game=game.name,
            seed=seed,
            starts_at=starts_at,
            limit_ms=room.seconds * 1000,
            player=player,
            racer=racer,
            recorded=bot is not None or racer == "ghost",
            name=bot,
            room=room.code,
            challenge=room.challenge,
        )
        return NewRun(spec, moves)

    runs, seats = [], []
    for member in members:
        bot = member.name
        run = new_run(member.player, member.racer, bots.get(member.player, opening), bot)
        runs.append(run)
        seats.append(Seat(member.player, member.name, member.racer, run.spec.id, bool(bot)))
    for member in room.members:
        member.ready = False
    if source and room.mode == "ghost":
        run = new_run(source.spec.player, "ghost", list(source.moves), None)
        runs.append(run)
        seats.append(Seat("ghost", source.name, "ghost", run.spec.id, recorded=True))

    room.round = Round(
        number=room.round.number + 1 if room.round else 1,
        game=game.name,
        seed=seed,
        starts_at=starts_at,
        deadline_at=starts_at + room.seconds * 1000,
        seats=seats,
    )
    room.next_round = None
    if room.mode == "race":
        room.seed = None
    state.new_runs = runs


async def _bot_moves(room: Room, bot: Member, seed: str) -> list[TimedMove]:
    assert bot.level
    game, limit_ms = GAMES[room.game], room.seconds * 1000
    moves = ghost_moves(game, seeded_shoe(seed), bot.level, limit_ms, Random())
    return [TimedMove(*move) async for move in paced(moves, every=4)]
