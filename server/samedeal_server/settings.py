"""Every setting. Each is also an environment variable: `port` is ``SAMEDEAL_PORT``."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveInt,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

DAY_S = 24 * 60 * 60


class Retention(NamedTuple):
    room_s: int
    run_s: int
    board_s: int = 400 * DAY_S
    player_s: int = 400 * DAY_S
    new_player_s: int = 30 * DAY_S
    """For a guest who never finishes a run and never comes back."""


def _origin(url: str) -> str:
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise ValueError("give a scheme and a host with no path, as in https://cards.example")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Origin = Annotated[str, AfterValidator(_origin)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SAMEDEAL_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    public_url: Origin | None = None
    """The address that invitations use."""
    data_dir: Path = user_data_path("samedeal")
    """Where the embedded Redis keeps its files."""
    redis_url: str | None = Field(None, repr=False)
    """A Redis to use instead of the embedded one."""
    workers: PositiveInt = 1
    """Server processes that share the port."""
    log_format: Literal["auto", "text", "json"] = "auto"
    """`auto` is text on a terminal and JSON elsewhere."""

    solver_workers: NonNegativeInt = 1
    """Solver processes for each server process. With none, others must stock the deals."""
    stock_deals: NonNegativeInt = 100
    """Proved deals to keep ready."""
    min_move_ms: NonNegativeInt = 120
    """A run of 20 or more card moves at a faster average is kept off the boards."""
    journal_interval_ms: PositiveInt = 5
    """The least time between two batches of moves to Redis."""

    room_retention_s: PositiveInt = DAY_S
    """How long a room outlives its last activity."""
    run_retention_s: PositiveInt = 90 * DAY_S
    """How long a finished run's moves, and a challenge link, are kept."""

    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_split)] = []
    """Addresses or networks whose X-Forwarded-For is believed."""
    allowed_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_split)] = []
    """Other sites whose pages may open a socket."""
    metrics_token: str | None = Field(None, repr=False)
    """Opens /metrics to a request that bears it."""

    max_connections: PositiveInt = 20_000
    connections_per_address: PositiveInt = 2_000
    guests_per_hour: PositiveInt = 2_000
    """This and the next three are for each address, and a whole period's may be used at once."""
    rounds_per_hour: PositiveInt = 6_000
    """Rooms opened and rounds started."""
    wrong_codes_per_hour: PositiveInt = 300
    requests_per_minute: PositiveInt = 6_000
    analyses_per_minute: PositiveInt = 30
    """Hints, reviews and typed seeds for each player. An address gets ten times as many."""

    @property
    def retention(self) -> Retention:
        return Retention(self.room_retention_s, self.run_retention_s)

    @property
    def loopback_only(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"
