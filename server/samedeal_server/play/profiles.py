"""A player's own record: to read, to download and to erase."""

import asyncio

from samedeal_protocol.documents import Challenge, Export, Profile
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, Move

from ..store.records import Player
from .archive import Archive
from .context import Context
from .daily import streak
from .periods import day_of

HISTORY_RUNS = 200


class Profiles:
    def __init__(self, context: Context, archive: Archive) -> None:
        self._clock, self._store = context.clock, context.store
        self._archive = archive

    async def profile(self, player: Player, history_runs: int = HISTORY_RUNS) -> Profile:
        dossier, history = await asyncio.gather(
            self._store.players.dossier(player.id),
            self._store.players.history(player.id, history_runs),
        )
        found = await asyncio.gather(
            *(self._challenge(each, player) for each in dossier.challenges)
        )
        challenges = sorted(filter(None, found), key=lambda each: -each["result"]["started_at"])
        today = day_of(self._clock.now())
        return {
            "player": player.id,
            "name": player.name,
            "created_at": dossier.created_at,
            "bests": dossier.bests,
            "streaks": {game: streak(dossier.dailies.get(game, ()), today) for game in GAMES},
            "history": [outcome.result for outcome in history],
            "challenges": challenges,
        }

    async def export(self, player: Player) -> Export:
        profile = await self.profile(player, history_runs=0)
        dailies = (await self._store.players.dossier(player.id)).dailies
        moves: dict[str, list[tuple[int, Move]]] = {}
        for result in profile["history"]:
            if result["run"] and (stored := await self._store.runs.read(result["run"])):
                moves[stored.spec.id] = list(stored.moves)
        dates = {game: [str(day) for day in sorted(days)] for game, days in dailies.items()}
        return {**profile, "dailies": dates, "moves": moves}

    async def _challenge(self, challenge: str, player: Player) -> Challenge | None:
        try:
            return await self._archive.challenge(challenge, player)
        except Rejected as refusal:
            if refusal.code != "not_found":
                raise
            return None
