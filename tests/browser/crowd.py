"""Players on the Python client, driven from a test that is not async."""

from functools import partial

from samedeal_client import connect
from samedeal_protocol.games import TURN


class Crowd:
    def __init__(self, site, portal, stack):
        self._site, self._portal, self._stack = site, portal, stack

    def call(self, function, *arguments, **options):
        return self._portal.call(partial(function, *arguments, **options))

    def guest(self, name):
        client = self._portal.wrap_async_context_manager(connect(self._site.url, name))
        return self._stack.enter_context(client)

    def clear(self, run, cards):
        """Play Golf until the run has this many cards."""

        async def play():
            while run.cards < cards:
                await run.play(min(run.legal_moves, key=lambda move: move == TURN))

        self.call(play)
        return run

    def play(self, run, moves):
        for move in moves:
            self.call(run.play, move)

    def start_daily(self, name, cards):
        return self.clear(self.call(self.guest(name).daily, "golf"), cards)

    def finish_daily(self, name, cards):
        self.call(self.start_daily(name, cards).resign)
