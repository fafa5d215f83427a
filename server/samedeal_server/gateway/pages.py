"""The browser client's files, its pages with their link previews, and QR codes."""

import html
import io
import mimetypes
import re
from pathlib import Path

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from samedeal_protocol.errors import Rejected
from samedeal_protocol.games import GAMES, game_named
from samedeal_protocol.text import CODE_LENGTH, clean_code

from . import Gateway

BUNDLE = Path(__file__).parents[1] / "web"

_ENCODINGS = {"br": ".br", "gzip": ".gz"}
_PITCH = "Everyone gets the same deal, and the standings update live."
_HOME = ("Samedeal: race at solitaire", f"Race a friend at Golf or Canfield. {_PITCH}")
_WATCH = ("Watch a solitaire race", _PITCH)
_BOARDS = ("Samedeal leaderboards", "Today's results and the runs in progress, live.")
_DAILY = ("Today's {game} challenge", "One deal a day for the whole world. Your first try ranks.")
_REPLAY = ("A Samedeal replay", "Every move of a run, beside its rivals'.")
_PREVIEWS = {
    "/": _HOME,
    "/r/{code}": ("You are invited to a solitaire race", f"Type a name and play. {_PITCH}"),
    "/r/{code}/watch": _WATCH,
    "/r/{code}/screen": _WATCH,
    "/daily/{game}": _DAILY,
    "/daily/{game}/calendar": _DAILY,
    "/boards": _BOARDS,
    "/boards/{period}/{game}": _BOARDS,
    "/boards/{period}/{game}/screen": _BOARDS,
    "/runs/{run}": _REPLAY,
    "/runs/{run}/review": _REPLAY,
    "/g/{challenge}": ("Can you beat this run?", "Race a friend's ghost on the same hidden deal."),
    "/me": _HOME,
    "/link": _HOME,
    "/help/{game}": ("How to play {game}", "The rules, and a little advice."),
}


class Pages:
    def __init__(self, gateway: Gateway) -> None:
        self._invite_origin = gateway.invite_origin
        self._files = {
            path.relative_to(BUNDLE).as_posix(): path.read_bytes()
            for path in BUNDLE.rglob("*")
            if path.is_file()
        }
        if "index.html" not in self._files:
            raise Rejected("not_found", "The browser client is not built. Run `make run`.")
        self._template = self._files.pop("index.html").decode()

    def routes(self) -> list[Route]:
        return [
            *(Route(path, self._page) for path in _PREVIEWS),
            Route("/r/{code}/qr.svg", self._room_qr),
            Route("/daily/{game}/qr.svg", self._daily_qr),
            Route("/{name:path}", self._file),
        ]

    async def _page(self, request: Request) -> Response:
        preview = _PREVIEWS.get(request.scope["route"].path)
        title, description = preview or _HOME
        game = GAMES.get(request.path_params.get("game", "").lower())
        origin = self._origin(request)
        fields = {
            "title": title.format(game=game.title if game else "solitaire"),
            "description": description,
            "origin": origin,
            "url": origin + request.url.path,
        }
        page = re.sub(r"\{\{(\w+)\}\}", lambda name: html.escape(fields[name[1]]), self._template)
        return Response(page, 200 if preview else 404, {"Cache-Control": "no-cache"}, "text/html")

    async def _file(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name.startswith("api/"):
            raise Rejected("not_found", "The API has no such path.")
        if name not in self._files:
            return await self._page(request)
        cache = "max-age=31536000, immutable" if name.startswith("assets/") else "max-age=3600"
        headers = {"Cache-Control": f"public, {cache}", "Vary": "Accept-Encoding"}
        media_type, _ = mimetypes.guess_type(name)
        for encoding, suffix in _ENCODINGS.items():
            if (
                encoding in request.headers.get("Accept-Encoding", "")
                and name + suffix in self._files
            ):
                headers["Content-Encoding"] = encoding
                name += suffix
                break
        return Response(self._files[name], headers=headers, media_type=media_type)

    async def _room_qr(self, request: Request) -> Response:
        code = clean_code(request.path_params["code"])
        if len(code) != CODE_LENGTH:
            raise Rejected("unknown_room", f"A room's code has {CODE_LENGTH} letters.")
        return _qr(f"{self._origin(request)}/r/{code}")

    async def _daily_qr(self, request: Request) -> Response:
        return _qr(f"{self._origin(request)}/daily/{game_named(request.path_params['game']).name}")

    def _origin(self, request: Request) -> str:
        return self._invite_origin or f"{request.url.scheme}://{request.url.netloc}"[:300]


def _qr(link: str) -> Response:
    image = io.BytesIO()
    # A fixed mask saves scoring all eight, which would hold up the loop.
    code = segno.make_qr(link, error="m", mask=2)
    code.save(image, kind="svg", border=3, light="white", omitsize=True)
    return Response(
        image.getvalue(), headers={"Cache-Control": "no-cache"}, media_type="image/svg+xml"
    )
