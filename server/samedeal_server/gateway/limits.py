"""Who is asking, and how much they may ask. Each process keeps its own counts."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from time import monotonic
from weakref import WeakValueDictionary

from samedeal_protocol.errors import Rejected

from ..clock import Clock
from ..settings import Settings

_MINUTE_MS = 60_000
_HOUR_MS = 60 * _MINUTE_MS
_PLAYERS_AN_ADDRESS = 10
_REQUEST_S = 0.003
"""Long work counts as one request for each stretch of this."""


class Allowance:
    """So many uses in a period for each key, all of which may be spent at once."""

    def __init__(self, clock: Clock, uses: int, period_ms: int, what: str) -> None:
        self._clock = clock
        self._period_ms, self._use_ms = period_ms, period_ms / uses
        self._what = what
        self._whole_at: dict[str, float] = {}
        """When each key will have its whole allowance back."""

    def check(self, key: str) -> float:
        now_at = self._clock.now()
        whole_at = max(self._whole_at.get(key, 0), now_at) + self._use_ms
        if (wait_ms := int(whole_at - now_at - self._period_ms)) > 0:
            wait_s = wait_ms // 1000 + 1
            raise Rejected("rate_limited", f"Too many {self._what}. Try again in {wait_s} s.")
        return whole_at

    def spend(self, key: str) -> None:
        self._whole_at[key] = self.check(key)

    def overdraw(self, key: str, uses: float) -> None:
        """Count uses that have already been had."""
        self._whole_at[key] = (
            max(self._whole_at.get(key, 0), self._clock.now()) + uses * self._use_ms
        )

    def prune(self) -> None:
        now_at = self._clock.now()
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now_at}


class Limits:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._connections: Counter[str] = Counter()
        self._total = 0
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.guests = Allowance(clock, settings.guests_per_hour, _HOUR_MS, "new guests")
        self.rounds = Allowance(clock, settings.rounds_per_hour, _HOUR_MS, "rooms and rounds")
        self.requests = Allowance(clock, settings.requests_per_minute, _MINUTE_MS, "requests")
        self._codes = Allowance(clock, settings.wrong_codes_per_hour, _HOUR_MS, "wrong room codes")
        analyses, what = settings.analyses_per_minute, "questions for the solver"
        self._analyses = Allowance(clock, analyses, _MINUTE_MS, what)
        self._shared_analyses = Allowance(clock, analyses * _PLAYERS_AN_ADDRESS, _MINUTE_MS, what)

    def is_proxy(self, address: str) -> bool:
        proxies = self._settings.trusted_proxies
        return bool(proxies) and any(_parse(address) in network for network in proxies)

    def address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """The client's address: the nearest hop that is not one of our proxies."""
        hops = ",".join(forwarded_for).replace(",", " ").split()
        while hops and self.is_proxy(peer):
            try:
                peer = str(ip_address(hops.pop()))
            except ValueError:
                break
        # One home or phone is given a whole /64.
        if ":" not in peer:
            return peer
        address = _parse(peer)
        return str(
            IPv6Network((int(address), 64), strict=False) if address.version == 6 else address
        )

    def connect(self, address: str) -> bool:
        """Count a connection, unless it is one too many. `disconnect` follows each that is."""
        settings = self._settings
        if (
            self._total >= settings.max_connections
            or self._connections[address] >= settings.connections_per_address
        ):
            return False
        self._total += 1
        self._connections[address] += 1
        return True

    def disconnect(self, address: str) -> None:
        self._total -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    @contextmanager
    def guessing(self, address: str) -> Iterator[None]:
        """Count a wrong room code. After too many even a right one fails, or it would show."""
        self._codes.check(address)
        try:
            yield
        except Rejected as refusal:
            if refusal.code == "unknown_room":
                self._codes.spend(address)
            raise

    @asynccontextmanager
    async def long_request(self, address: str) -> AsyncIterator[None]:
        """Work that grows with a run or a history: one at a time, and counted by its length."""
        async with self._turns.setdefault(address, asyncio.Lock()):
            self.requests.check(address)
            began = monotonic()
            try:
                yield
            finally:
                self.requests.overdraw(address, (monotonic() - began) / _REQUEST_S)

    def spend_analysis(self, address: str, player: str | None) -> None:
        self._analyses.spend(player or address)
        self._shared_analyses.spend(address)

    async def prune(self) -> None:
        for allowance in vars(self).values():
            if isinstance(allowance, Allowance):
                allowance.prune()


def _parse(text: str) -> IPv4Address | IPv6Address:
    """A socket that listens on :: reports an IPv4 peer as ::ffff:a.b.c.d."""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
