"""One connection's conversation: each message is parsed here, once, and handed to the game."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, assert_never

from samedeal_protocol import requests
from samedeal_protocol.codec import Malformed, decode_message
from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import game_named
from samedeal_protocol.requests import AnyRequest, Hello, Ping, Play, RoomSettings
from samedeal_protocol.text import clean_name

from .. import metrics
from ..play import room_rules
from ..play.board_feed import Subject
from ..play.held_run import HeldRun
from ..play.outlet import Outlet
from ..play.periods import begun_day
from ..play.visitor import Visitor

if TYPE_CHECKING:
    from . import Gateway

log = logging.getLogger(__name__)

REQUEST_COST = 4
"""In messages, beyond its own: a request is dearer than a move."""
MAX_WAITING_REQUESTS = 32


class Session:
    __slots__ = ("_address", "_closed", "_gateway", "_waiting", "visitor")

    def __init__(self, gateway: Gateway, outlet: Outlet, address: str) -> None:
        self._gateway = gateway
        self._address = address
        self._waiting: list[AnyRequest] = []
        self._closed = False
        self.visitor = Visitor(outlet)

    def receive(self, frame: bytes | bytearray | memoryview) -> None:
        try:
            message = decode_message(frame)
            now_at = self._gateway.clock.now()
            if isinstance(message, Play):
                self._held(message.run).submit(message, now_at)
            elif isinstance(message, Ping):
                self.visitor.tell({"type": "pong", "now_at": now_at})
            else:
                self._enqueue(message)
        except Rejected as refusal:
            self.refuse(refusal, refusal.ref if isinstance(refusal, Malformed) else None)

    def refuse(self, refusal: Rejected, ref: int | None) -> None:
        metrics.REJECTIONS.labels(refusal.code).inc()
        self.visitor.tell(
            {"type": "error", "ref": ref, "code": refusal.code, "message": refusal.message}
        )

    def close(self) -> None:
        self._closed = True
        del self._waiting[1:]
        self.visitor.step_out()
        self.visitor.unfollow()

    def _held(self, run: str | None) -> HeldRun:
        held = self.visitor.held
        if held is None or (run != held.run_id and run is not None):
            raise Rejected("stale", "This connection is not playing that run.")
        return held

    def _enqueue(self, request: AnyRequest) -> None:
        self.visitor.outlet.charge(REQUEST_COST)
        if len(self._waiting) >= MAX_WAITING_REQUESTS:
            self.refuse(Rejected("rate_limited", "Too many requests at once."), request.ref)
            return
        self._waiting.append(request)
        if len(self._waiting) == 1:
            self._gateway.house.context.tasks.spawn(self._answer_all())

    async def _answer_all(self) -> None:
        while self._waiting:
            request = self._waiting[0]
            try:
                await self._answer(request)
            except Rejected as refusal:
                self.refuse(refusal, request.ref)
            except Exception:
                log.exception("request failed", extra={"request": request.type})
                self.refuse(Rejected("internal", "Something broke on the server."), request.ref)
            else:
                self.visitor.tell({"type": "done", "ref": request.ref})
            del self._waiting[0]
        # A request that outlived its connection may have put the visitor back somewhere.
        if self._closed:
            self.close()

    async def _answer(self, request: AnyRequest) -> None:
        visitor, address = self.visitor, self._address
        house, limits = self._gateway.house, self._gateway.limits
        rooms, now_at = house.rooms, self._gateway.clock.now()
        self._ration(request)
        match request:
            case requests.Hello():
                await self._hello(request)
            case requests.Create():
                await rooms.create(visitor, request)
            case requests.Solo():
                await rooms.solo(visitor, request)
            case requests.Practise():
                await rooms.practise(visitor, request)
            case requests.Accept():
                await rooms.accept(visitor, request)
            case requests.Join(code=code, takeover=takeover):
                with limits.guessing(address):
                    await rooms.join(visitor, code, takeover=takeover)
            case requests.Watch(code=code):
                with limits.guessing(address):
                    await rooms.watch(visitor, code)
            case requests.Leave():
                await rooms.leave(visitor)
            case requests.Configure():
                await rooms.configure(visitor, request)
            case requests.AddBot(level=level):
                await rooms.act(visitor, lambda room, me: room_rules.add_bot(room, me, level))
            case requests.RemoveBot(player=bot):
                await rooms.act(visitor, lambda room, me: room_rules.remove_bot(room, me, bot))
            case requests.Start():
                await rooms.start(visitor)
            case requests.Rematch(round=round):
                await rooms.act(visitor, lambda room, me: room_rules.rematch(room, me, round))
            case requests.End():
                await rooms.act(visitor, lambda room, me: room_rules.end(room, me, now_at))
            case requests.Daily(game=game, date=date, takeover=takeover):
                await house.dailies.enter(visitor, game_named(game), date, takeover)
            case requests.Resign(run=run):
                await self._held(run).resign()
            case requests.AskHint():
                visitor.tell(await house.analyst.hint(self._held(None).run))
            case requests.Follow(period=period, game=game, date=date):
                day = None if date is None else begun_day(date, now_at)
                await house.board_feeds.follow(visitor, Subject(period, game_named(game).name, day))
            case requests.Unfollow():
                visitor.unfollow()
            case _:
                assert_never(request)

    def _ration(self, request: AnyRequest) -> None:
        limits = self._gateway.limits
        if request.type in ("create", "solo", "practise", "accept", "start", "rematch"):
            limits.rounds.spend(self._address)
        proves_seed = (
            isinstance(request, RoomSettings)
            and request.seed
            and game_named(request.game).proved_deals
        )
        if proves_seed or request.type == "hint":
            limits.spend_analysis(self._address, self.visitor.me.id)

    async def _hello(self, hello: Hello) -> None:
        gateway, visitor = self._gateway, self.visitor
        players = gateway.house.context.store.players
        player = token = None
        if hello.token is not None:
            if not (player := await players.sign_in(hello.token, visit=True, bot=hello.bot)):
                raise Rejected("bad_token", "No player has that token.")
        elif hello.name is not None:
            name = clean_name(hello.name)
            gateway.limits.guests.spend(self._address)
            player, token = await players.add(name, gateway.clock.now(), bot=hello.bot)
        visitor.step_out()
        visitor.unfollow()
        visitor.player, visitor.tab = player, hello.tab
        visitor.tell(
            {
                "type": "welcome",
                "player": player.id if player else None,
                "name": player.name if player else None,
                "token": token,
                "now_at": gateway.clock.now(),
                "invite_origin": gateway.invite_origin,
            }
        )
        visitor.tell(gateway.status())
