"""Guests, their history and their challenges: see lua/players.lua."""

import secrets
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from samedeal_protocol.views import Result

from ..settings import Retention
from .link import Lane
from .records import OUTCOME, Outcome, Player


class Dossier(NamedTuple):
    created_at: int
    bests: dict[str, Result]
    dailies: dict[str, dict[date, str]]
    """For each game, the run of each day played."""
    challenges: dict[str, str]
    """The challenge made from each run."""


class StoredChallenge(NamedTuple):
    run: str
    friends: list[tuple[str, Outcome]]
    """The name and first outcome of each."""


def new_id() -> str:
    return secrets.token_hex(8)


class Players:
    def __init__(self, lane: Lane, keep: Retention) -> None:
        self._call = lane.call
        self._keep = keep

    async def add(self, name: str, now_at: int, *, bot: bool) -> tuple[Player, str]:
        """Return a new guest and their token, of which only a hash is stored."""
        player = Player(new_id(), name, "bot" if bot else "human")
        token = f"{player.id}.{secrets.token_urlsafe(24)}"
        keep_s = self._keep.new_player_s
        await self._call("add_player", player.id, name, _hash(token), bot, now_at, keep_s)
        return player, token

    async def sign_in(self, token: str, *, visit: bool, bot: bool = False) -> Player | None:
        """Find a token's player. A `visit` also puts off their expiry."""
        player = token.partition(".")[0]
        keep_s = self._keep.player_s if visit else None
        if not (reply := await self._call("sign_in", player, _hash(token), keep_s)):
            return None
        name, is_bot = reply
        return Player(player, name, "bot" if bot or is_bot else "human")

    async def rename(self, player: str, name: str) -> None:
        await self._call("rename", player, name)

    async def attempts(self, player: str, game: str, dates: Sequence[str]) -> list[str | None]:
        """The player's daily run on each date."""
        return [run or None for run in await self._call("attempts", player, game, dates)]

    async def dossier(self, player: str) -> Dossier:
        created_at, bests, dailies, challenges = await self._call("dossier", player)
        days: dict[str, dict[date, str]] = {}
        for attempt, run in dailies:
            game, day = attempt.split(":")
            days.setdefault(game, {})[date.fromisoformat(day)] = run
        return Dossier(
            created_at,
            {game: OUTCOME.validate_json(outcome).result for game, outcome in bests},
            days,
            dict(challenges),
        )

    async def history(self, player: str, limit: int = 0) -> list[Outcome]:
        """The latest outcomes, newest first: all that are kept, unless limited."""
        return [OUTCOME.validate_json(each) for each in await self._call("history", player, limit)]

    async def erase(self, player: str) -> None:
        runs = [outcome.result["run"] for outcome in await self.history(player)]
        await self._call("erase_player", player, runs)

    async def add_challenge(self, player: str, run: str) -> str | None:
        keep_s = self._keep.run_s
        return await self._call("add_challenge", player, run, new_id(), keep_s) or None

    async def challenge(self, challenge: str) -> StoredChallenge | None:
        if not (reply := await self._call("read_challenge", challenge)):
            return None
        run, friends = reply
        return StoredChallenge(run, [(name, OUTCOME.validate_json(each)) for name, each in friends])


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
