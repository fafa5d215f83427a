"""An asyncio client for Samedeal. Start with `connect`."""

from samedeal_protocol.errors import Rejected

from .client import Client, connect
from .leaderboard import Leaderboard
from .room import Room
from .run import Run

__all__ = ["Client", "Leaderboard", "Rejected", "Room", "Run", "connect"]
