"""What a visitor can do with a room."""

import secrets
from collections.abc import Callable

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import Game, game_named
from samedeal_protocol.requests import Accept, Create, Practise, RoomSettings, Solo
from samedeal_protocol.text import CODE_LENGTH, CODE_LETTERS, clean_code
from samedeal_protocol.views import RoomMode, RoomView

from ..store.records import Room
from ..store.rooms import RoomState
from . import room_rules
from .analysis import Analyst
from .archive import Archive
from .context import Context
from .daily import Dailies
from .room_feed import CodeTaken, RoomFeed
from .room_feeds import RoomFeeds
from .visitor import Visitor


class Rooms:
    def __init__(
        self,
        context: Context,
        feeds: RoomFeeds,
        dailies: Dailies,
        archive: Archive,
        analyst: Analyst,
    ) -> None:
        self._context = context
        self._feeds = feeds
        self._dailies = dailies
        self._archive = archive
        self._analyst = analyst

    async def create(self, visitor: Visitor, request: Create) -> None:
        game, seconds, seed = await self._settings(request)
        await self._open(visitor, Room(mode="race", game=game.name, seconds=seconds, seed=seed))

    async def solo(self, visitor: Visitor, request: Solo) -> None:
        await self._open(visitor, _private("solo", game_named(request.game)))

    async def practise(self, visitor: Visitor, request: Practise) -> None:
        game = game_named(request.game)
        room = _private("practice", game)
        if request.run is not None:
            source = await self._archive.closed_run(request.run)
            if source.spec.game != game.name or request.moves > source.length:
                raise Rejected("bad_setting", f"That is no {game.title} run of so many moves.")
            room.seed, room.source_run = source.spec.seed, source.spec.id
            room.source_moves = request.moves
        elif request.date is not None:
            room.seed = await self._dailies.closed_seed(game, request.date)
        await self._open(visitor, room)

    async def accept(self, visitor: Visitor, request: Accept) -> None:
        source = (await self._archive.ghost_of(request.challenge)).spec
        room = _private("ghost", game_named(source.game))
        room.seconds, room.seed = source.limit_ms // 1000, source.seed
        room.source_run, room.challenge = source.id, request.challenge
        await self._open(visitor, room)

    async def join(self, visitor: Visitor, code: str, *, takeover: bool) -> None:
        player, clock = visitor.me, self._context.clock

        def decide(state: RoomState) -> None:
            room_rules.join(state, player, visitor.tab, clock.now(), takeover=takeover)

        await self._feeds[clean_code(code)].change(decide, arrival=visitor, seated=True)

    async def watch(self, visitor: Visitor, code: str) -> None:
        await self._feeds[clean_code(code)].change(arrival=visitor)

    async def view(self, code: str) -> RoomView:
        return await self._feeds[clean_code(code)].view()

    async def leave(self, visitor: Visitor) -> None:
        if visitor.room is None or not visitor.claim:
            return visitor.step_out()
        code, player = visitor.room.code, visitor.me.id
        await _resign(visitor)
        visitor.claim = 0
        visitor.step_out()
        state = await self._feeds[code].change(lambda state: room_rules.leave(state, player))
        # Another process may have dealt them a run that they never took.
        for seat in state.room.round.seats if state.room.round else ():
            if seat.player == player and seat.run not in state.outcomes:
                await self._feeds.holdings.sealer.seal_stored(seat.run, "resigned")
        return None

    async def configure(self, visitor: Visitor, request: RoomSettings) -> None:
        settings = await self._settings(request)
        await self.act(visitor, lambda state, me: room_rules.configure(state, me, *settings))

    async def start(self, visitor: Visitor) -> None:
        if visitor.claim and visitor.held and visitor.held.run.spec.mode != "race":
            await _resign(visitor)
            # With its player finished, this seals a ghost and so closes the round.
            await _seat(visitor).change()
        await self.act(visitor, room_rules.start)

    async def act(self, visitor: Visitor, decide: Callable[[RoomState, str], None]) -> None:
        """Apply one of the room's rules in the name of a seated visitor."""
        await _seat(visitor).change(lambda state: decide(state, visitor.me.id))

    async def _settings(self, request: RoomSettings) -> tuple[Game, int, str | None]:
        game = game_named(request.game)
        seconds = room_rules.race_seconds(game, request.seconds)
        seed = (request.seed or "").strip() or None
        if seed and game.proved_deals:
            await self._analyst.require_winnable(game, seed)
        return game, seconds, seed

    async def _open(self, visitor: Visitor, room: Room) -> None:
        player, clock = visitor.me, self._context.clock

        def decide(state: RoomState) -> None:
            room_rules.join(state, player, visitor.tab, clock.now(), takeover=True)
            if room.mode != "race":
                room.owner = room.host = player.id
                room_rules.start(state, player.id)

        while True:
            room.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            feed = self._feeds[room.code]
            try:
                await feed.change(decide, arrival=visitor, seated=True, created=RoomState(room))
            except CodeTaken:
                continue
            return


def _private(mode: RoomMode, game: Game) -> Room:
    return Room(mode=mode, game=game.name, seconds=game.solo_s)


def _seat(visitor: Visitor) -> RoomFeed:
    if visitor.room is None or not visitor.claim:
        raise Rejected("not_in_room", "Join a room first.")
    return visitor.room


async def _resign(visitor: Visitor) -> None:
    if visitor.held:
        await visitor.held.resign()
