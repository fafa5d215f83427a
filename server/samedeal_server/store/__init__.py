"""Everything that is kept in Redis. The keys are listed in lua/keys.lua."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from ..settings import Retention
from .address import open_client, without_secrets
from .boards import Boards
from .bus import Bus
from .disk import link_to
from .link import Lane, Link, StoreAway
from .players import Players, new_id
from .records import FORMAT, RESTORING
from .rooms import Rooms
from .rounds import Rounds
from .runs import Runs

__all__ = ["Store", "StoreAway", "new_id", "open_store"]


class Store:
    def __init__(self, link: Link, keep: Retention) -> None:
        self.link = link
        self.bus = Bus(link)
        # Moves have a lane of their own, so a crowd signing in cannot hold them up.
        lane, journal_lane, self._probes = Lane(link), Lane(link), Lane(link, probing=True)
        self._lanes = lane, journal_lane, self._probes
        self.runs = Runs(lane, journal_lane, keep)
        self.rounds = Rounds(lane, keep)
        self.rooms = Rooms(lane, keep)
        self.boards = Boards(lane, keep)
        self.players = Players(lane, keep)

    async def close(self) -> None:
        """Calls whose callers were cancelled may still be in flight."""
        for lane in self._lanes:
            await lane.drained()
        await self.link.redis.aclose()

    async def probe(self) -> float:
        """Return Redis's time in milliseconds. A store that was away is back once this succeeds."""
        link = self.link
        if link.away:
            # Under Sentinel, only a new connection asks where the primary is.
            await link.redis.connection_pool.disconnect(inuse_connections=False)
        now_at, stored_format = await self._probes.call("probe", FORMAT, bool(link.away))
        if stored_format == RESTORING:
            raise link.lost("a restore has not finished. Wait for it, or run it again")
        if stored_format != FORMAT:
            raise link.lost(
                f"it holds format {stored_format} and this version reads format {FORMAT}. "
                "Upgrade Samedeal; nothing was changed"
            )
        link.regained()
        return float(now_at)


@asynccontextmanager
async def open_store(
    url: str, keep: Retention, data_dir: Path | None = None
) -> AsyncIterator[Store]:
    store = Store(link_to(open_client(url), url, data_dir), keep)
    try:
        try:
            await store.probe()
        except StoreAway as error:
            cause = " ".join(error.__notes__)
            raise StoreAway(f"Cannot use Redis at {without_secrets(url)}: {cause}") from None
        yield store
    finally:
        await store.close()
