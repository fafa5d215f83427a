"""A player's own record: to read, to download and to erase."""

import asyncio

from samedeal_protocol.documents import Challenge, Export, Profile
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, Move

from ..store.players import Dossier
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

    async def profile(self, player: Player) -> Profile:
        return await self._profile(
            player, await self._store.players.dossier(player.id), HISTORY_RUNS
        )

    async def export(self, player: Player) -> Export:
        dossier = await self._store.players.dossier(player.id)
        profile = await self._profile(player, dossier, history_runs=0)
        moves: dict[str, list[tuple[int, Move]]] = {}
        for result in profile["history"]:
            if result["run"] and (stored := await self._store.runs.read(result["run"])):
                moves[stored.spec.id] = list(stored.moves)
        dates = {game: [str(day) for day in sorted(days)] for game, days in dossier.dailies.items()}
        return {**profile, "dailies": dates, "moves": moves}

    async def _profile(self, player: Player, dossier: Dossier, history_runs: int) -> Profile:
        history = [
            each.result for each in await self._store.players.history(player.id, history_runs)
        ]
        links = (dossier.challenges.get(result["run"] or "") for result in history)
        challenges = await asyncio.gather(
            *(self._challenge(link, player) for link in links if link)
        )
        today = day_of(self._clock.now())
        return {
            "player": player.id,
            "name": player.name,
            "created_at": dossier.created_at,
            "bests": dossier.bests,
            "streaks": {game: streak(dossier.dailies.get(game, ()), today) for game in GAMES},
            "history": history,
            "challenges": [challenge for challenge in challenges if challenge],
        }

    async def _challenge(self, challenge: str, player: Player) -> Challenge | None:
        try:
            return await self._archive.challenge(challenge, player)
        except Rejected as refusal:
            if refusal.code != "not_found":
                raise
            return None
