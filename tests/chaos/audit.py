"""Holds the store to the ledger, and works out every result and board again from the journals.

Only the rules and the shuffle are trusted here: nothing of the server's own scoring is used.
"""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from samedeal_protocol.games import GAMES
from samedeal_protocol.records import GRACE_MS
from samedeal_protocol.shuffle import seeded_shoe
from samedeal_server.store.records import RunSpec

_PAGE = 100


class Folded(NamedTuple):
    spec: RunSpec
    moves: int
    cards: int
    reached_ms: int
    sealed_at: int

    @property
    def won(self):
        return self.spec.game == "canfield" and self.cards == 52

    @property
    def score(self):
        return self.cards if self.spec.game == "golf" else self.reached_ms if self.won else None

    @property
    def standing(self):
        return (0, self.reached_ms) if self.won else (1, -self.cards)

    @property
    def order(self):
        return self.standing, self.reached_ms, self.sealed_at, self.spec.player

    def rank_among(self, runs):
        return 1 + sum(run.standing < self.standing for run in runs)


async def audit(ledger, store, web):
    """`store` reads the journals, and `web` asks a server what it shows."""
    keys = [key async for key in store.link.redis.scan_iter("samedeal:run:*", count=10_000)]
    ids = {key.decode().rpartition(":")[2] for key in keys}
    for run in ledger.runs.keys() - ids:
        ledger.expect(False, "lost", run, "is not in the store")
    runs = [_check_run(ledger, await store.runs.read(run)) for run in ids]
    runs = [run for run in runs if run]
    ledger.counts["runs"] = len(runs)
    ledger.counts["runs won"] = sum(run.won for run in runs)
    await _check_rooms(ledger, store, web, runs)
    await _check_histories(ledger, web, runs)
    await _check_boards(ledger, web, runs)


def _grouped(runs, key):
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return groups


def _check_run(ledger, stored):
    spec, journal = stored.spec, list(stored.moves)
    if spec.mode == "solo" and spec.id not in ledger.runs and not journal:
        # A request whose answer was lost is made again, and leaves a first run to its deadline.
        ledger.counts["solo runs that a lost answer left unseen"] += 1
        return None
    if not stored.outcome:
        return ledger.expect(False, "ending", spec.id, "was never sealed")
    notes, moves = ledger.runs[spec.id], [move for _, move in journal]
    ledger.counts["moves acknowledged"] += len(notes.acknowledged)
    for seq, (move, _) in notes.acknowledged.items():
        ledger.expect(moves[seq - 1 : seq] == [move], "lost", spec.id, seq)
    for seq, move in enumerate(moves, 1):
        ledger.expect(move in notes.sent[seq] and seq <= notes.made, "twice", spec.id, seq)

    board, reached_ms = GAMES[spec.game].start(seeded_shoe(spec.seed)), 0
    for time_ms, move in journal:
        before, board = board, board.play(move)
        reached_ms = reached_ms if board.cards == before.cards else time_ms
    run = Folded(spec, len(moves), board.cards, reached_ms, stored.outcome.sealed_at)
    result, times = stored.outcome.result, [time_ms for time_ms, _ in journal]
    claimed = result["cards"], result["score"], result["reached_ms"], result["ending"] == "won"
    ledger.expect(claimed == (run.cards, run.score, reached_ms, run.won), "result", result)
    timely = times == sorted(times) and max(times, default=0) <= spec.limit_ms + GRACE_MS
    ledger.expect(timely, "result", spec.id, times)
    ledger.expect(all(told == result for told in notes.results), "ending", result, notes.results)
    return run


async def _check_rooms(ledger, store, web, runs):
    in_rooms = _grouped((run for run in runs if run.spec.room), lambda run: run.spec.room)
    for code, room_runs in in_rooms.items():
        room_runs.sort(key=lambda run: run.spec.starts_at)
        rounds = _grouped(room_runs, lambda run: run.spec.round)
        wins = Counter()
        for number, (round_id, seats) in enumerate(rounds.items(), 1):
            ledger.counts["rounds"] += 1
            closed = (await store.rounds.read(round_id, seats[0].sealed_at)).closed
            ledger.expect(closed, "ending", code, number, "is not closed")
            true = {run.spec.player: (run.rank_among(seats), run.score) for run in seats}
            for view in ledger.standings[code, number]:
                shown = {
                    seat["player"]: (seat["rank"], seat["result"]["score"])
                    for seat in view["seats"]
                }
                ledger.expect(shown == true, "board", code, number, shown, true)
            if any(rank > 1 for rank, _ in true.values()):
                wins.update(player for player, (rank, _) in true.items() if rank == 1)

        room = (await web.get(f"/api/rooms/{code}")).json()
        played = Counter(run.spec.player for run in room_runs)
        ledger.counts["room tables"] += 1
        ledger.expect(room["round"]["number"] == len(rounds), "ending", code, "round", len(rounds))
        for member in room["members"]:
            true = played[member["player"]], wins[member["player"]]
            # Whoever leaves gives up their row, even if a second tab then joins.
            kept = (member["played"], member["wins"]) == true or member["player"] in ledger.left
            ledger.expect(kept, "board", code, member, true)


async def _check_histories(ledger, web, runs):
    for player, own in _grouped(runs, lambda run: run.spec.player).items():
        headers = {"Authorization": f"Bearer {ledger.tokens[player]}"}
        history = (await web.get("/api/me", headers=headers)).json()["history"]
        listed = sorted(result["run"] for result in history if result["run"] in ledger.runs)
        ledger.expect(listed == sorted(run.spec.id for run in own), "ending", player, listed)


async def _check_boards(ledger, web, runs):
    boards = defaultdict(dict)
    for run in sorted(runs, key=lambda run: run.order):
        day = datetime.fromtimestamp(run.spec.starts_at / 1000, UTC).date()
        periods = []
        if run.spec.mode == "daily":
            periods = [("daily", day)]
        elif run.spec.mode == "solo" and run.moves:
            periods = [("weekly", day - timedelta(day.weekday())), ("alltime", "")]
        for period, first_day in periods:
            boards[period, run.spec.game, first_day].setdefault(run.spec.player, run)

    for (period, game, first_day), bests in boards.items():
        rows = list(bests.values())
        true = [(run.rank_among(rows), run.spec.id, run.cards, run.score) for run in rows]
        shown = []
        for offset in range(0, len(rows) + 1, _PAGE):
            query = {"date": str(first_day), "offset": offset, "limit": _PAGE}
            page = (await web.get(f"/api/leaderboards/{period}/{game}", params=query)).json()
            shown += [
                (row["rank"], row["run"], row["cards"], row["score"]) for row in page["entries"]
            ]
        ledger.counts["leaderboards"] += 1
        ledger.counts["leaderboard rows"] += len(rows)
        ledger.expect(shown == true, "board", period, game, set(shown) ^ set(true))
        ledger.expect(page["playing"] == 0, "board", period, game, "has runs in progress")
