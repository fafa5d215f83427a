"""One guest, playing through the Python client."""

import asyncio
from contextlib import suppress
from time import monotonic

from samedeal_client import Client, Rejected
from samedeal_client.link import Link
from samedeal_protocol.games import TURN, UNDO

from .line import BalancedSession

_PASSING = ("seat_in_use", "store_away", "busy")
_BURST = 3


async def persist(step):
    """Try again as a person would, when a second tab took the seat or the server said to wait."""
    while True:
        try:
            return await step()
        except Rejected as refusal:
            if refusal.code not in _PASSING:
                raise
        except ConnectionError:
            pass
        await asyncio.sleep(0.3)


class Racer:
    def __init__(self, crowd, rng, token=None, choose=None):
        self.rng = rng
        self.way_in = None
        """While a run is in progress: what takes a client to it."""
        self._crowd = crowd
        choose = choose or self._any_server
        self._session = BalancedSession(
            "cluster", "Racer", token, False, None, 120, choose=choose, ledger=crowd.ledger
        )

    async def __aenter__(self):
        link = Link(self._session)
        await persist(link.open)
        self.client = Client(link)
        self._crowd.ledger.tokens[self.client.player] = self.client.token
        self._crowd.racers[self] = None
        return self

    async def __aexit__(self, *_):
        del self._crowd.racers[self]
        await self.client.close()

    async def play(self, way_in, for_s, *, resign):
        """Play a run to its end. After `for_s`, resign it or else just stop."""
        crowd, run = self._crowd, await persist(lambda: way_in(self.client))
        stop_at = monotonic() + for_s

        async def attempt():
            run = await way_in(self.client)
            await self.make_moves(run, lambda: monotonic() > stop_at or (resign and crowd.closing))
            if resign:
                await run.resign()

        self.way_in = way_in
        crowd.wanted.add(run.id)
        try:
            await persist(attempt)
        finally:
            self.way_in = None
            crowd.wanted.remove(run.id)

    async def make_moves(self, run, enough):
        notes = self._crowd.ledger.runs[run.id]
        while not (run.over or run.board.won or enough()):
            moves, think_s = self._decide(run)
            notes.made += len(moves)
            outcomes = await asyncio.gather(*map(run.play, moves), return_exceptions=True)
            error = next(filter(None, outcomes), None)
            # `stale` means that another tab moved first.
            if error and getattr(error, "code", None) not in ("run_over", "stale"):
                raise error
            await asyncio.sleep(think_s)

    async def intrude(self, way_in, server):
        """Open this racer's seat in another tab, on that server, and play there for a moment."""
        with suppress(TimeoutError, Rejected):
            async with asyncio.timeout(1.5):
                async with Racer(self._crowd, self.rng, self.client.token, lambda: [server]) as tab:
                    await tab.make_moves(await way_in(tab.client), lambda: False)

    def _decide(self, run):
        """The next moves, sent together, and the pause after them: about two moves a second."""
        rng, made, legal = self.rng, run.moves, run.legal_moves
        line = self._crowd.known_deal.line_for(run)
        if line and made == line[: len(made)]:
            return line[len(made) : len(made) + 3 * _BURST], 0.3
        if len(run.board.piles()[TURN]) > 3 * _BURST and rng.random() < 0.1:
            return [TURN] * _BURST, 0.75
        if run.game.name == "canfield" and made and made[-1] != UNDO and rng.random() < 0.1:
            return [UNDO], 0.5
        cards = [move for move in legal if move != TURN]
        return [rng.choice(cards if cards and rng.random() < 0.8 else legal)], rng.uniform(0.3, 0.7)

    def _any_server(self):
        listed = self._crowd.cluster.listed
        return self.rng.sample(listed, len(listed))
