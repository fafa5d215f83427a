"""What every part of play is given."""

from typing import NamedTuple

from ..clock import Clock
from ..settings import Settings
from ..store import Store
from ..tasks import Tasks


class Context(NamedTuple):
    settings: Settings
    clock: Clock
    tasks: Tasks
    store: Store
