"""Where the server is and who is calling: what all of one client's sockets share."""

import secrets
from dataclasses import dataclass, field
from ssl import SSLContext
from typing import TypeAlias
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from samedeal_protocol.events import Welcome

Fields: TypeAlias = dict[str, object]
"""One message to the server."""

OPEN_TIMEOUT_S = 5.0
KEEPALIVE_S = 5.0
"""A link that stays silent for twice this long is taken for dead."""

_SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


@dataclass
class Session:
    url: str
    name: str | None
    token: str | None = field(repr=False)
    bot: bool
    ssl: SSLContext | None
    patience_s: float
    player: str | None = None
    tab: str = field(default_factory=lambda: secrets.token_hex(8))

    async def dial(self) -> ClientConnection:
        address = urlsplit(self.url)
        if address.scheme not in _SOCKET_SCHEMES or not address.hostname:
            raise ValueError(f"{self.url!r} is not a server's address, such as http://host:8000.")
        scheme = _SOCKET_SCHEMES[address.scheme]
        return await connect(
            f"{scheme}://{address.netloc}/ws",
            ssl=(self.ssl or True) if scheme == "wss" else None,
            compression=None,
            open_timeout=OPEN_TIMEOUT_S,
            ping_interval=KEEPALIVE_S,
            ping_timeout=KEEPALIVE_S,
            close_timeout=1,
        )

    def hello(self) -> Fields:
        name = None if self.token else self.name
        return {
            "type": "hello",
            "token": self.token,
            "name": name,
            "tab": self.tab,
            "bot": self.bot,
        }

    def welcomed(self, welcome: Welcome) -> None:
        self.player = welcome["player"]
        self.name = welcome["name"]
        self.token = welcome["token"] or self.token
