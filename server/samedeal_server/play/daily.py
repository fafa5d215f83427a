"""The daily challenge: one round a day for each game, in which every run has its own clock."""

import asyncio
import calendar
from collections.abc import Iterable
from datetime import date

from samedeal_protocol.documents import Attempt, Bar, Calendar, CalendarDay, Day, Streak
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, Game
from samedeal_protocol.shuffle import seed_hash

from ..store import new_id
from ..store.records import Player, RunSpec
from ..store.rounds import StoredRound
from ..store.runs import NewRun
from . import sight
from .board_feeds import TICK_MS
from .context import Context
from .dealer import unproved_seed
from .held_run import HeldRun
from .holdings import Holdings
from .periods import DAY, BoardId, begun_day, day_of, start_of
from .results import standing, too_fast
from .visitor import Visitor

_DRAW_MS = 10_000
_SPARE_DEALS = 10


def streak(days: Iterable[date], today: date) -> Streak:
    """Days played in a row. A streak stays current until a whole day has been missed."""
    length = longest = 0
    last = None
    for day in sorted(days):
        length = length + 1 if last == day - DAY else 1
        longest, last = max(longest, length), day
    return {"current": length if last in (today, today - DAY) else 0, "longest": longest}


class Dailies:
    def __init__(self, context: Context, holdings: Holdings) -> None:
        self._context = context
        self._holdings = holdings
        self._scored: set[HeldRun] = set()

    def start(self) -> None:
        self._context.tasks.repeat(_DRAW_MS, self._draw_ahead)
        self._context.tasks.repeat(TICK_MS, self._report_live)

    async def enter(self, visitor: Visitor, game: Game, typed: str | None, takeover: bool) -> None:
        _, clock, _, store = self._context
        player, day = visitor.me, begun_day(typed, clock.now())
        dates = [str(day), str(day - DAY)]
        run, yesterdays = await store.players.attempts(player.id, game.name, dates)
        if run is None and typed is None and yesterdays:
            earlier = await store.runs.read(yesterdays)
            if earlier and not earlier.outcome and earlier.deadline_at > clock.now():
                run = yesterdays
        run = run or await self._open_run(player, game, day)
        await self._holdings.take(visitor, run, self, takeover=takeover)

    async def closed_seed(self, game: Game, typed: str) -> str:
        day = begun_day(typed, self._context.clock.now())
        if not (round := await self._round(game, day)):
            raise Rejected("bad_date", f"There was no {game.title} daily on {day}.")
        sight.require_closed(round.closed)
        return round.seed

    async def day(self, game: Game, typed: str | None, viewer: Player | None) -> Day:
        _, clock, _, store = self._context
        today, day = day_of(clock.now()), begun_day(typed, clock.now())
        if day == today:
            await self._draw(game, day)
        board = BoardId.on("daily", game, day)
        edges = [edge for band in game.bands for edge in (band.first, band.last + 1)]
        round, page, ranks, played = await asyncio.gather(
            self._round(game, day),
            store.boards.page(board.key, 0, 1),
            store.boards.ranks(board.key, edges),
            self._days_played(viewer, game),
        )
        run = played.get(day)
        you = await self._attempt(board, viewer, run, page.total) if viewer and run else None
        own = standing(you["result"]) if you and you["result"] else None
        return {
            "game": game.name,
            "date": str(day),
            "closed": round.closed if round else day < today,
            "seed_hash": seed_hash(round.seed) if round else None,
            "seed": sight.seed(round.seed, closed=round.closed) if round else None,
            "next_at": start_of(today + DAY),
            "total": page.total,
            "playing": page.playing,
            "histogram": [
                Bar(
                    label=label, count=past - before, yours=own is not None and first <= own <= last
                )
                for (label, first, last), before, past in zip(
                    game.bands, ranks[::2], ranks[1::2], strict=True
                )
            ],
            "streak": streak(played, today)["current"],
            "you": you,
        }

    async def calendar(self, game: Game, month: str | None, viewer: Player | None) -> Calendar:
        _, clock, _, store = self._context
        today = day_of(clock.now())
        try:
            first = date.fromisoformat(f"{month.strip()}-01") if month else today.replace(day=1)
        except ValueError:
            raise Rejected("bad_date", "That is not a month: use YYYY-MM.") from None
        played = await self._days_played(viewer, game)

        async def describe(day: date) -> CalendarDay | None:
            if not (round := await self._round(game, day)):
                return None
            total = (await store.boards.page(BoardId.on("daily", game, day).key, 0, 1)).total
            return {
                "date": str(day),
                "closed": round.closed,
                "total": total,
                "played": day in played,
            }

        days = (first + DAY * n for n in range(calendar.monthrange(first.year, first.month)[1]))
        described = await asyncio.gather(*(describe(day) for day in days if day <= today))
        return {
            "game": game.name,
            "month": first.isoformat()[:7],
            "today": str(today),
            "days": [day for day in described if day],
        }

    async def _open_run(self, player: Player, game: Game, day: date) -> str:
        _, clock, _, store = self._context
        over = Rejected("bad_date", f"The daily of {day} is over. You can still practise it.")
        if day != day_of(clock.now()):
            raise over
        if not (seed := await self._draw(game, day)):
            raise Rejected(
                "busy", "Today's deal is still being proved winnable. Try again shortly."
            )
        board = BoardId.on("daily", game, day)
        spec = RunSpec(
            id=new_id(),
            round=board.key,
            mode="daily",
            game=game.name,
            seed=seed,
            # Drawing the seed may have taken us past midnight.
            starts_at=min(clock.now(), start_of(day + DAY) - 1),
            limit_ms=game.daily_s * 1000,
            player=player.id,
            racer=player.racer,
            date=str(day),
        )
        live_board = board.key if player.racer == "human" else None
        if not (run := await store.rounds.enter_daily(NewRun(spec), live_board)):
            raise over
        return run

    async def _attempt(self, board: BoardId, player: Player, run: str, total: int) -> Attempt:
        store = self._context.store
        stored, row = await asyncio.gather(
            store.runs.read(run), store.boards.find(board.key, player.id)
        )
        # A day's board is kept longer than its runs' moves.
        outcomes = [stored.outcome] if stored else await store.players.history(player.id)
        others = max(total - 1, 1)
        return {
            "run": run,
            "result": next((o.result for o in outcomes if o and o.result["run"] == run), None),
            "rank": row.rank if row else None,
            "percentile": max(100 * (others - row.rank + 1) // others, 0) if row else None,
        }

    async def _days_played(self, player: Player | None, game: Game) -> dict[date, str]:
        dailies = (await self._context.store.players.dossier(player.id)).dailies if player else {}
        return dailies.get(game.name, {})

    async def _round(self, game: Game, day: date) -> StoredRound | None:
        board = BoardId.on("daily", game, day)
        return await self._context.store.rounds.read(board.key, self._context.clock.now())

    async def _draw(self, game: Game, day: date) -> str | None:
        board = BoardId.on("daily", game, day)
        return await self._context.store.rounds.claim_seed(
            board.key, game.name, unproved_seed(game), day_ends_at=board.ends_at
        )

    async def _draw_ahead(self) -> None:
        today, rounds = day_of(self._context.clock.now()), self._context.store.rounds
        for game in GAMES.values():
            # Rooms come first: a day that finds the stock low is drawn when it is asked for.
            if not game.proved_deals or await rounds.stock(game.name) >= _SPARE_DEALS:
                await self._draw(game, today)
                await self._draw(game, today + DAY)

    def report(self, held: HeldRun, scored: bool, sent: float) -> None:
        if scored:
            self._scored.add(held)

    async def _report_live(self) -> None:
        settings, _, _, store = self._context
        scored, self._scored = self._scored, set()
        if reports := [
            (held.run.spec.round, held.run.spec.player, held.mark.board.cards)
            for held in scored
            if not too_fast(held.mark.board.cards, held.mark.reached_ms, settings.min_move_ms)
        ]:
            await store.boards.report_live(reports)
