"""The place of a daily run, which has no room."""

from samedeal_protocol.events import Event

from .link import Link
from .run import Run
from .session import Fields


class Daily:
    def __init__(self, link: Link) -> None:
        self.run: Run | None = None
        self._link = link

    def way_back(self) -> Fields | None:
        if not self.run or self.run.over:
            return None
        return {"type": "daily", "game": self.run.game.name, "date": self.run.date}

    def receive(self, event: Event) -> None:
        if self.run and event["type"] == "snapshot" and event["run"]["run"] != self.run.id:
            # A failover lost the run, and coming back began another.
            self.run.end(None)
        elif self.run:
            self.run.receive(event)
        elif event["type"] == "snapshot":
            self.run = Run(self._link, event["run"])

    def returned(self) -> None:
        """The snapshot has said it all."""
