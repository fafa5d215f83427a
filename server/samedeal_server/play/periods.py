"""Days and weeks, all in UTC, and the board that each has."""

from datetime import date, timedelta
from typing import NamedTuple

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Game
from samedeal_protocol.text import parse_date
from samedeal_protocol.views import Period

DAY = timedelta(days=1)
_DAY_MS = 24 * 60 * 60 * 1000
_EPOCH = date(1970, 1, 1)


def day_of(time_at: int) -> date:
    return _EPOCH + timedelta(days=time_at // _DAY_MS)


def start_of(day: date) -> int:
    return (day - _EPOCH).days * _DAY_MS


def begun_day(typed: str | None, now_at: int) -> date:
    """The day that was asked for, by default today. A day to come is refused."""
    today = day_of(now_at)
    day = today if typed is None else parse_date(typed)
    if day > today:
        raise Rejected("bad_date", f"{day} has not begun: today is {today} (UTC).")
    if day < _EPOCH:
        raise Rejected("bad_date", f"{day} is too long ago.")
    return day


class BoardId(NamedTuple):
    period: Period
    game: str
    first_day: date | None

    @classmethod
    def on(cls, period: Period, game: Game, day: date) -> "BoardId":
        """The board of the period that includes `day`. Weeks begin on Monday."""
        first_day = {"daily": day, "weekly": day - DAY * day.weekday()}.get(period)
        return cls(period, game.name, first_day)

    @property
    def key(self) -> str:
        """Also the id of a day's round."""
        return ":".join(str(part) for part in self if part)

    @property
    def ends_at(self) -> int | None:
        if self.first_day is None:
            return None
        return start_of(self.first_day + DAY * (7 if self.period == "weekly" else 1))
