"""What a viewer may see. Every card and seed that leaves the server passes through this file.

A player sees the cards that their own stored moves have turned. Everyone else sees scores and
pile sizes. The seed, and with it whole deals and other players' runs, waits for the round to close.
"""

from collections.abc import Mapping

from samedeal_protocol.cards import Card, deal_line
from samedeal_protocol.documents import RunRecord
from samedeal_protocol.errors import Rejected
from samedeal_protocol.events import Ack
from samedeal_protocol.secrecy import turned, visible_decks
from samedeal_protocol.shuffle import seed_hash, shuffle
from samedeal_protocol.views import (
    MemberView,
    Progress,
    Result,
    RoomView,
    RoundView,
    RunView,
    SeatView,
)

from ..store.records import Member, Outcome, Round, Seat
from ..store.rooms import RoomState
from ..store.runs import StoredRun
from . import room_rules
from .run import Mark, Run

GONE = "Former player"


def require_closed(closed: bool) -> None:
    if not closed:
        raise Rejected("still_secret", "This deal stays secret until its round has closed.")


def seed(secret: str, *, closed: bool) -> str | None:
    return secret if closed else None


def result(outcome: Outcome, *, closed: bool) -> Result:
    """A run's id leads to its record, so it is held back with the seed."""
    return outcome.result if closed else outcome.result | {"run": None}


def decks(run: Run, mark: Mark) -> list[list[Card]]:
    return visible_decks(run.shoe, mark.board)


def ack(run: Run, before: Mark, after: Mark) -> Ack:
    fresh = after.board.seen ^ before.board.seen
    return {"type": "ack", "seq": after.seq, "turned": turned(run.deck, fresh) if fresh else ()}


def own_run(run: Run, stored: Mark, best: Result | None, outcome: Outcome | None) -> RunView:
    spec = run.spec
    return {
        "run": spec.id,
        "game": spec.game,
        "mode": spec.mode,
        "date": spec.date,
        "seed_hash": seed_hash(spec.seed),
        "starts_at": spec.starts_at,
        "deadline_at": run.deadline_at,
        "decks": decks(run, stored),
        "moves": run.moves[: stored.seq],
        "piles": {**stored.board.piles()},
        "cards": stored.board.cards,
        "best": best,
        "result": outcome.result if outcome else None,
    }


def record(stored: StoredRun, outcome: Outcome, *, closed: bool) -> RunRecord:
    require_closed(closed)
    spec, moves = stored.spec, list(stored.moves)
    return {
        "game": spec.game,
        "seed": spec.seed,
        "seed_hash": seed_hash(spec.seed),
        "shuffle": spec.shuffle,
        "limit_ms": spec.limit_ms,
        "deals": [
            deal_line(spec.game, shuffle(spec.seed, deal + 1)) for deal in range(outcome.deal)
        ],
        "moves": [move for _, move in moves],
        "times_ms": [time_ms for time_ms, _ in moves],
        "cards": outcome.result["cards"],
        "score": outcome.result["score"],
    }


def progress(seat: int, mark: Mark) -> Progress:
    board = mark.board
    return {
        "type": "progress",
        "seat": seat,
        "seq": mark.seq,
        "deal": board.deal,
        "cards": board.cards,
        "reached_ms": mark.reached_ms,
        "outline": board.outline(),
    }


def room(state: RoomState, live: Mapping[int, Progress]) -> RoomView:
    """The same for members and watchers. `live` is the latest progress of each seat."""
    record = state.room
    return {
        "code": record.code,
        "mode": record.mode,
        "phase": room_rules.phase(state),
        "game": record.game,
        "seconds": record.seconds,
        "typed_seed": record.seed is not None,
        "host": record.host,
        "members": [_member(state, member) for member in record.members],
        "round": _round(state, record.round, live) if record.round else None,
    }


def _name(state: RoomState, racer: Member | Seat) -> str:
    lease = state.leases.get(racer.player)
    return (lease.name if lease else racer.name) or GONE


def _member(state: RoomState, member: Member) -> MemberView:
    return {
        "player": member.player,
        "name": _name(state, member),
        "racer": member.racer,
        "level": member.level,
        "present": member.present,
        "ready": member.ready,
        "played": member.played,
        "wins": member.wins,
        "best": member.best,
    }


def _round(state: RoomState, round: Round, live: Mapping[int, Progress]) -> RoundView:
    closed = room_rules.is_closed(state)
    ranks = room_rules.ranks(state)
    seats: list[SeatView] = []
    for index, seat in enumerate(round.seats):
        outcome = state.outcomes.get(seat.run)
        seats.append(
            {
                "player": seat.player,
                "name": _name(state, seat),
                "racer": seat.racer,
                "progress": _final_progress(index, outcome) if outcome else live.get(index),
                "result": result(outcome, closed=closed) if outcome else None,
                "rank": ranks.get(seat.run),
            }
        )
    return {
        "number": round.number,
        "game": round.game,
        "starts_at": round.starts_at,
        "deadline_at": round.deadline_at,
        "seed_hash": seed_hash(round.seed),
        "seed": seed(round.seed, closed=closed),
        "seats": seats,
    }


def _final_progress(seat: int, outcome: Outcome) -> Progress:
    return {
        "type": "progress",
        "seat": seat,
        "seq": outcome.seq,
        "deal": outcome.deal,
        "cards": outcome.result["cards"],
        "reached_ms": outcome.result["reached_ms"],
        "outline": outcome.outline,
    }
