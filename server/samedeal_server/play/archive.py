"""Finished runs: their records, replays and rivals, and the challenges made from them."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from samedeal_protocol.documents import (
    Challenge,
    ChallengeOutcome,
    DealScores,
    Frame,
    Replay,
    Rival,
    RunRecord,
)
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Pile
from samedeal_protocol.views import Result

from ..store.records import Outcome, Player
from ..store.runs import StoredRun
from ..tasks import paced
from . import sight
from .context import Context
from .results import order, standing
from .run import Run
from .sight import GONE

RIVALS = 8


class Sealed(NamedTuple):
    stored: StoredRun
    outcome: Outcome
    closed: bool
    round_runs: Sequence[str]

    def played_by(self, viewer: Player | None) -> bool:
        spec = self.stored.spec
        return viewer is not None and viewer.id == spec.player and not spec.recorded


class Archive:
    def __init__(self, context: Context) -> None:
        self._clock, self._store = context.clock, context.store

    async def closed_run(self, run_id: str) -> StoredRun:
        sealed = await self._sealed(run_id)
        sight.require_closed(sealed.closed)
        return sealed.stored

    async def record(self, run_id: str) -> RunRecord:
        stored, outcome, closed, _ = await self._sealed(run_id)
        return sight.record(stored, outcome, closed=closed)

    async def replay(self, run_id: str, viewer: Player | None) -> Replay:
        sealed = await self._sealed(run_id)
        stored, outcome, closed, _ = sealed
        sight.require_closed(closed or sealed.played_by(viewer))
        run = await Run.folded(stored)
        rivals = await self._rivals(sealed) if closed else []
        return {
            "name": stored.name or GONE,
            "racer": stored.spec.racer,
            "result": outcome.result,
            "closed": closed,
            "yours": sealed.played_by(viewer),
            "decks": sight.decks(run, run.head),
            "frames": await _frames(run),
            "rivals": [
                Rival(
                    name=each.name or GONE, racer=each.spec.racer, run=each.spec.id, result=result
                )
                for each, result in rivals
            ],
        }

    async def deal_scores(self, run_id: str) -> list[DealScores]:
        sealed = await self._sealed(run_id)
        sight.require_closed(sealed.closed)
        rivals = [stored for stored, _ in await self._rivals(sealed)]
        return [await _deal_scores(stored) for stored in (sealed.stored, *rivals)]

    async def issue_challenge(self, run_id: str, player: Player) -> Challenge:
        sealed = await self._sealed(run_id)
        sight.require_closed(sealed.closed)
        if not sealed.played_by(player) or sealed.stored.spec.mode == "practice":
            raise Rejected("bad_setting", "A challenge takes a run of your own, outside practice.")
        challenge = await self._store.players.add_challenge(player.id, run_id)
        return await self.challenge(challenge or "", player)

    async def challenge(self, challenge: str, viewer: Player | None) -> Challenge:
        sealed, friends = await self._challenge(challenge)
        mark = standing(sealed.outcome.result)
        outcomes: list[ChallengeOutcome] = []
        for name, outcome in sorted(friends, key=lambda friend: order(friend[1].result)):
            theirs = standing(outcome.result)
            outcomes.append(
                {
                    "name": name,
                    "result": sight.result(outcome, closed=False),
                    "outcome": "tied" if theirs == mark else "won" if theirs < mark else "lost",
                }
            )
        return {
            "id": challenge,
            "name": sealed.stored.name or GONE,
            "yours": sealed.played_by(viewer),
            "result": sight.result(sealed.outcome, closed=False),
            "outcomes": outcomes,
        }

    async def ghost_of(self, challenge: str) -> StoredRun:
        sealed, _ = await self._challenge(challenge)
        return sealed.stored

    async def _challenge(self, challenge: str) -> tuple[Sealed, list[tuple[str, Outcome]]]:
        if not (found := await self._store.players.challenge(challenge)):
            raise Rejected("not_found", "No challenge has that link. It may have expired.")
        return await self._sealed(found.run), found.friends

    async def _sealed(self, run_id: str) -> Sealed:
        if not (stored := await self._store.runs.read(run_id)):
            raise Rejected("not_found", "No run has that id. It may no longer be kept.")
        sight.require_closed(stored.outcome is not None)
        assert stored.outcome
        round = await self._store.rounds.read(stored.spec.round, self._clock.now())
        # A round is kept long past its closing; only a record run or a challenge outlives it.
        return Sealed(
            stored, stored.outcome, not round or round.closed, round.runs if round else ()
        )

    async def _rivals(self, sealed: Sealed) -> list[tuple[StoredRun, Result]]:
        """The best of the round's other runs."""
        spec, runs = sealed.stored.spec, sealed.round_runs
        if spec.mode == "daily":
            runs = [row.run for row in (await self._store.boards.page(spec.round, 0, RIVALS)).rows]
        others = await asyncio.gather(
            *(self._store.runs.read(run) for run in runs if run != spec.id)
        )
        rivals = [(each, each.outcome.result) for each in others if each and each.outcome]
        return sorted(rivals, key=lambda rival: order(rival[1]))[:RIVALS]


async def _frames(run: Run) -> list[Frame]:
    frames: list[Frame] = []
    before: dict[str, Pile] = {}
    steps = zip((0, *run.times), (None, *run.moves), run.boards(), strict=True)
    async for time_ms, move, board in paced(steps, every=100):
        piles = board.piles()
        frames.append(
            {
                "time_ms": time_ms,
                "move": move,
                "deal": board.deal,
                "cards": board.cards,
                "piles": {name: pile for name, pile in piles.items() if pile != before.get(name)},
            }
        )
        before = piles
    return frames


async def _deal_scores(stored: StoredRun) -> DealScores:
    run = Run(stored.spec, stored.deadline_at)
    cards = [0]
    async for time_ms, move in paced(stored.moves, every=250):
        before = run.head.board
        run.apply(time_ms, move)
        # The move that ends a deal scores in that deal, and the next one starts from nothing.
        cards[-1] += run.head.board.cards - (before.cards if run.head.seq > 1 else 0)
        if run.head.board.deal != before.deal:
            cards.append(0)
    return {"name": stored.name or GONE, "run": stored.spec.id, "cards": cards}
