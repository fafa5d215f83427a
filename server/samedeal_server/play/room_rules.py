"""A room's rules. Each function changes a loaded room or raises `Rejected`; none does I/O."""

from bisect import bisect_left
from typing import Literal

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Game
from samedeal_protocol.views import BotLevel

from ..store import new_id
from ..store.records import Member, Player, Room
from ..store.rooms import Lease, RoomState
from .results import order, standing

MAX_MEMBERS = 50
MAX_BOTS = 7
LEASE_MS = 30_000


def is_closed(state: RoomState) -> bool:
    round = state.room.round
    return round is not None and all(seat.run in state.outcomes for seat in round.seats)


def phase(state: RoomState) -> Literal["lobby", "dealing", "racing", "results"]:
    if state.room.next_round:
        return "dealing"
    if state.room.round is None:
        return "lobby"
    return "results" if is_closed(state) else "racing"


def ranks(state: RoomState) -> dict[str, int]:
    """The rank of each sealed run. Equal standings share one."""
    standings = {run: standing(outcome.result) for run, outcome in state.outcomes.items()}
    ordered = sorted(standings.values())
    return {run: bisect_left(ordered, each) + 1 for run, each in standings.items()}


def member_of(room: Room, player: str) -> Member | None:
    return next((member for member in room.members if member.player == player), None)


def race_seconds(game: Game, seconds: int | None) -> int:
    least, most = game.race_range_s
    if seconds is not None and not least <= seconds <= most:
        raise Rejected("bad_setting", f"A {game.title} race lasts {least} to {most} seconds.")
    return seconds or game.race_s


def join(state: RoomState, player: Player, tab: str, now_at: int, *, takeover: bool) -> None:
    room = state.room
    if room.owner not in (None, player.id):
        raise Rejected("room_full", "This is someone's private game. You can only watch it.")
    if member := member_of(room, player.id):
        lease = state.leases.get(player.id)
        if lease and lease.connected and member.present and member.tab != tab and not takeover:
            raise Rejected("seat_in_use", "You are in this room in another tab.")
    else:
        _make_space(state)
        member = Member(player=player.id, racer=player.racer)
        room.members.append(member)
    room.claims += 1
    member.claim, member.tab = room.claims, tab
    state.leases[player.id] = Lease(now_at + LEASE_MS, connected=True, name=player.name)
    state.arrival = player.id


def leave(state: RoomState, player: str) -> None:
    state.room.members = [member for member in state.room.members if member.player != player]


def configure(state: RoomState, player: str, game: Game, seconds: int, seed: str | None) -> None:
    room = _between_rounds(state, player)
    if room.mode != "race":
        raise Rejected("bad_setting", "Only a race has settings.")
    if (room.game, room.seconds) != (game.name, seconds):
        for member in room.members:
            member.best = None
    room.game, room.seconds, room.seed = game.name, seconds, seed


def add_bot(state: RoomState, player: str, level: BotLevel) -> None:
    room = _between_rounds(state, player)
    bots = [member.name for member in room.members if member.level]
    if room.mode != "race" or len(bots) >= MAX_BOTS:
        raise Rejected("room_full", f"Only a race takes bots, and at most {MAX_BOTS}.")
    _make_space(state)
    names = (f"{level.title()} bot {n}".removesuffix(" 1") for n in range(1, MAX_BOTS + 1))
    name = next(name for name in names if name not in bots)
    room.members.append(Member(player=new_id(), name=name, racer="bot", level=level))


def remove_bot(state: RoomState, player: str, bot: str) -> None:
    member = member_of(_between_rounds(state, player), bot)
    if member is None or member.level is None:
        raise Rejected("not_found", "There is no such bot in this room.")
    leave(state, bot)


def start(state: RoomState, player: str) -> None:
    asked = state.room.next_round
    _between_rounds(state, player).next_round = asked or new_id()


def rematch(state: RoomState, player: str, after_round: int) -> None:
    """A press that arrives once the next round has been asked for changes nothing."""
    room = state.room
    if room.round is None or after_round > room.round.number:
        raise Rejected("wrong_phase", "That round has not been played.")
    if after_round == room.round.number and not room.next_round:
        if not is_closed(state):
            raise Rejected("wrong_phase", "The round is still being played.")
        if member := member_of(room, player):
            member.ready = True


def end(state: RoomState, player: str, now_at: int) -> None:
    round = _hosted(state, player).round
    if round is None or phase(state) != "racing":
        raise Rejected("wrong_phase", "No round is being played.")
    if not any(outcome.result["ending"] == "won" for outcome in state.outcomes.values()):
        raise Rejected("wrong_phase", "A round can be ended only after somebody has won it.")
    round.deadline_at = min(round.deadline_at, now_at)
    state.cut_short = [seat.run for seat in round.seats if seat.run not in state.outcomes]


def tend(state: RoomState, now_at: int, *, trust_leases: bool) -> None:
    """Make the changes that nobody asks for. After an outage, a lapsed lease proves nothing."""
    room = state.room
    for member in room.members:
        if lease := state.leases.get(member.player):
            if lease.name is None:
                leave(state, member.player)
            member.present = lease.until_at > now_at or (member.present and not trust_leases)
    if room.round and not room.round.tallied and is_closed(state):
        room.round.tallied = True
        _tally(state)

    present = [member for member in room.members if member.present and not member.level]
    # A bot on a socket never starts a round, so it hosts only when no person is there.
    heirs = [member for member in present if member.racer == "human"] or present
    if not any(member.player == room.host for member in heirs):
        stays = room.host if room.host and member_of(room, room.host) else None
        room.host = heirs[0].player if heirs else stays
    if heirs and all(member.ready for member in heirs) and phase(state) == "results":
        room.next_round = new_id()


def _tally(state: RoomState) -> None:
    assert state.room.round
    seats, rank_of = state.room.round.seats, ranks(state)
    somebody_lost = any(rank_of[seat.run] > 1 for seat in seats)
    for seat in seats:
        if member := member_of(state.room, seat.player):
            result = state.outcomes[seat.run].result
            member.played += 1
            member.wins += rank_of[seat.run] == 1 and somebody_lost
            member.best = min(member.best or result, result, key=order)


def _make_space(state: RoomState) -> None:
    room = state.room
    if len(room.members) < MAX_MEMBERS:
        return
    seats = room.round.seats if room.round else ()
    racing = {seat.player for seat in seats if seat.run not in state.outcomes}
    absent = (each for each in room.members if not each.present and each.player not in racing)
    if not (member := next(absent, None)):
        raise Rejected("room_full", f"This room is full: it has {MAX_MEMBERS} racers.")
    leave(state, member.player)


def _hosted(state: RoomState, player: str) -> Room:
    if state.room.host != player:
        raise Rejected("not_host", "Only the host can do that.")
    return state.room


def _between_rounds(state: RoomState, player: str) -> Room:
    room = _hosted(state, player)
    if phase(state) == "racing":
        raise Rejected("wrong_phase", "A round is being played.")
    # Waiting for a deal is called off, so that a host can turn to a game that needs none.
    room.next_round = None
    for member in room.members:
        member.ready = False
    return room
