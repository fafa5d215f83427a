"""What the racers saw for themselves, and every promise that was broken."""

import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass, field

PROMISES = {
    "lost": "acknowledged moves lost",
    "twice": "moves applied twice",
    "ending": "runs or rounds not ended exactly once",
    "result": "results that differ from their journal",
    "board": "boards that differ from the journals",
    "false_ack": "moves acknowledged while Redis was away",
    "untold": "players not told that Redis was away, or back",
    "late": "moves that arrived in time and did not count",
    "stuck": "racers stuck or wrongly refused",
    "error": "errors logged by a server",
}


@dataclass
class RunNotes:
    made: int = 0
    """How many moves its racers meant to make."""
    sent: defaultdict = field(default_factory=lambda: defaultdict(set))
    """The moves that were sent under each number."""
    acknowledged: dict = field(default_factory=dict)
    """For each number, the move and when it was first known to be stored."""
    results: list = field(default_factory=list)


class Ledger:
    def __init__(self):
        self.runs = defaultdict(RunNotes)
        self.tokens = {}
        self.standings = defaultdict(list)
        """Each final standing that was shown, by room code and round number."""
        self.left = set()
        """The players who asked to leave their room."""
        self.lines = set()
        """The open sockets."""
        self.recoveries_s = []
        self.stranded = {}
        """When each run whose server was killed stopped being playable."""
        self.outage = None
        """While Redis is away: the run and number of each move first sent meanwhile."""
        self.counts = Counter()
        self.broken = {promise: [] for promise in PROMISES}

    def expect(self, kept, promise, *evidence):
        if not kept:
            self.broken[promise].append(" ".join(map(str, evidence))[-1000:])

    def report(self):
        """Print a figure for each promise, and return whether all were kept."""
        for promise, cases in self.broken.items():
            print(f"{len(cases):>8} {PROMISES[promise]}")
            for evidence in list(dict.fromkeys(cases))[:5]:
                print(textwrap.indent(evidence, " " * 11))
        return not any(self.broken.values())
