"""The JSON API. Its documents are in `samedeal_protocol.documents`."""

from typing import cast, get_args

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from samedeal_protocol.codec import describe
from samedeal_protocol.documents import Problem, Review
from samedeal_protocol.errors import ErrorCode, Rejected
from samedeal_protocol.games import Game, game_named
from samedeal_protocol.requests import Rename
from samedeal_protocol.text import clean_name
from samedeal_protocol.views import Period

from ..play.leaderboards import TOP, leaderboard
from ..play.periods import BoardId, begun_day
from ..play.run import Run
from ..store.records import Player
from . import Gateway

MAX_PAGE = 100
MAX_OFFSET = 100_000_000

PRIVATE = "private, no-store"
_LIVE = "public, no-cache"
_SETTLED = "public, max-age=60"
"""Short even for what cannot change, because its player can still be erased."""

_STATUS: dict[ErrorCode, int] = {
    "bad_token": 401,
    "signed_out": 401,
    "still_secret": 403,
    "not_found": 404,
    "unknown_room": 404,
    "unknown_game": 404,
    "rate_limited": 429,
    "busy": 503,
    "store_away": 503,
    "internal": 500,
}


def problem(refusal: Rejected, status: int | None = None) -> Response:
    body = to_json(Problem(code=refusal.code, message=refusal.message))
    status = status or _STATUS.get(refusal.code, 400)
    return Response(body, status, {"Cache-Control": PRIVATE}, "application/json")


def _json(request: Request, document: object, cache: str) -> Response:
    """Whatever was asked for with a token is never stored, whatever it holds."""
    cache = PRIVATE if "Authorization" in request.headers else cache
    headers = {"Cache-Control": cache, "Vary": "Authorization"}
    return Response(to_json(document), headers=headers, media_type="application/json")


def _number(request: Request, name: str, default: int, least: int, most: int) -> int:
    typed = request.query_params.get(name, "").strip()
    if not typed:
        return default
    if not (typed.isdecimal() and len(typed) < 20 and least <= int(typed) <= most):
        raise Rejected("bad_page", f"{name} must be a whole number from {least} to {most}.")
    return int(typed)


def _game(request: Request) -> Game:
    return game_named(request.path_params["game"])


class Api:
    def __init__(self, gateway: Gateway) -> None:
        self._house = gateway.house
        self._limits = gateway.limits
        self._store = gateway.house.context.store
        self._clock = gateway.clock

    def routes(self) -> list[Route]:
        return [
            Route("/api/leaderboards/{period}/{game}", self._leaderboard),
            Route("/api/daily/{game}", self._day),
            Route("/api/daily/{game}/calendar", self._calendar),
            Route("/api/rooms/{code}", self._room),
            Route("/api/runs/{run}", self._record),
            Route("/api/runs/{run}/replay", self._replay),
            Route("/api/runs/{run}/review", self._review),
            Route("/api/runs/{run}/challenge", self._issue_challenge, methods=["POST"]),
            Route("/api/challenges/{challenge}", self._challenge),
            Route("/api/me", self._me, methods=["GET", "PATCH", "DELETE"]),
            Route("/api/me/export", self._export),
        ]

    async def _leaderboard(self, request: Request) -> Response:
        if (period := request.path_params["period"].lower()) not in get_args(Period):
            raise Rejected("not_found", "The boards are daily, weekly and alltime.")
        day = begun_day(request.query_params.get("date") or None, self._clock.now())
        board = BoardId.on(cast(Period, period), _game(request), day)
        limit = _number(request, "limit", TOP, 1, MAX_PAGE)
        offset: int | None = _number(request, "offset", 0, 0, MAX_OFFSET)
        if (around := request.query_params.get("around")) is None:
            viewer = await self._viewer(request)
        elif around == "me":
            viewer, offset = await self._player(request), None
        else:
            raise Rejected("bad_page", "around can only be me.")
        return _json(request, await leaderboard(self._store, board, viewer, offset, limit), _LIVE)

    async def _day(self, request: Request) -> Response:
        date, viewer = request.query_params.get("date") or None, await self._viewer(request)
        return _json(request, await self._house.dailies.day(_game(request), date, viewer), _LIVE)

    async def _calendar(self, request: Request) -> Response:
        month, viewer = request.query_params.get("month"), await self._viewer(request)
        calendar = await self._house.dailies.calendar(_game(request), month, viewer)
        return _json(request, calendar, _LIVE)

    async def _room(self, request: Request) -> Response:
        with self._limits.guessing(request.state.address):
            room = await self._house.rooms.view(request.path_params["code"])
        return _json(request, room, PRIVATE)

    async def _record(self, request: Request) -> Response:
        async with self._limits.long_request(request.state.address):
            record = await self._house.archive.record(request.path_params["run"])
            return _json(request, record, _SETTLED)

    async def _replay(self, request: Request) -> Response:
        viewer = await self._viewer(request)
        async with self._limits.long_request(request.state.address):
            replay = await self._house.archive.replay(request.path_params["run"], viewer)
            return _json(request, replay, _SETTLED)

    async def _review(self, request: Request) -> Response:
        archive, analyst, run = self._house.archive, self._house.analyst, request.path_params["run"]
        stored = await archive.closed_run(run)
        if not (analysis := await analyst.saved_review(run)):
            viewer = await self._viewer(request)
            self._limits.spend_analysis(request.state.address, viewer.id if viewer else None)
            analysis = await analyst.review(await Run.folded(stored))
        async with self._limits.long_request(request.state.address):
            review: Review = {**analysis, "scores": await archive.deal_scores(run)}
        return _json(request, review, _LIVE)

    async def _issue_challenge(self, request: Request) -> Response:
        player = await self._player(request)
        challenge = await self._house.archive.issue_challenge(request.path_params["run"], player)
        return _json(request, challenge, PRIVATE)

    async def _challenge(self, request: Request) -> Response:
        viewer = await self._viewer(request)
        challenge = await self._house.archive.challenge(request.path_params["challenge"], viewer)
        return _json(request, challenge, PRIVATE)

    async def _me(self, request: Request) -> Response:
        player = await self._player(request)
        if request.method == "DELETE":
            await self._store.players.erase(player.id)
            return Response(status_code=204, headers={"Cache-Control": PRIVATE})
        if request.method == "PATCH":
            try:
                name = clean_name(Rename.model_validate_json(await request.body()).name)
            except ValidationError as error:
                raise Rejected("malformed", describe(error)) from None
            await self._store.players.rename(player.id, name)
            player = player._replace(name=name)
        async with self._limits.long_request(request.state.address):
            return _json(request, await self._house.profiles.profile(player), PRIVATE)

    async def _export(self, request: Request) -> Response:
        player = await self._player(request)
        async with self._limits.long_request(request.state.address):
            response = _json(request, await self._house.profiles.export(player), PRIVATE)
        response.headers["Content-Disposition"] = 'attachment; filename="samedeal.json"'
        return response

    async def _viewer(self, request: Request) -> Player | None:
        if "Authorization" not in request.headers:
            return None
        if not (player := await self._store.players.sign_in(bearer(request), visit=False)):
            raise Rejected("bad_token", "No player has that token.")
        return player

    async def _player(self, request: Request) -> Player:
        if not (player := await self._viewer(request)):
            raise Rejected("signed_out", "This needs a header: Authorization: Bearer TOKEN.")
        return player


def bearer(request: Request) -> str:
    return request.headers.get("Authorization", "").partition(" ")[2].strip()
