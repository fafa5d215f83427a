"""The HTTP application: the routes, and what every request and answer passes through."""

from secrets import compare_digest

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from samedeal_protocol.errors import Rejected

from .. import metrics
from . import Gateway
from .api import PRIVATE, Api, bearer, problem
from .limits import Limits
from .pages import Pages

HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]
_UNCACHED = {"Cache-Control": PRIVATE}
_PROBES = ("/healthz", "/readyz")


def application(gateway: Gateway) -> Starlette:
    settings, _, _, store = gateway.house.context

    async def alive(request: Request) -> Response:
        return PlainTextResponse("ok\n", headers=_UNCACHED)

    async def ready(request: Request) -> Response:
        away = store.link.away
        return PlainTextResponse(f"{away or 'ok'}\n", 503 if away else 200, _UNCACHED)

    async def measurements(request: Request) -> Response:
        proxied = settings.public_url or {"x-forwarded-for", "forwarded"} & {*request.headers}
        token = settings.metrics_token
        if (settings.loopback_only and not proxied) or (
            token and compare_digest(bearer(request).encode(), token.encode())
        ):
            return Response(metrics.exposition(), 200, _UNCACHED, CONTENT_TYPE_LATEST)
        return problem(Rejected("signed_out", "Metrics need SAMEDEAL_METRICS_TOKEN here."), 403)

    return Starlette(
        routes=[
            Route("/healthz", alive),
            Route("/readyz", ready),
            Route("/metrics", measurements),
            *Api(gateway).routes(),
            *Pages(gateway).routes(),
        ],
        middleware=[
            Middleware(_Rationed, gateway.limits),
            Middleware(GZipMiddleware, minimum_size=1000, compresslevel=1),
        ],
        exception_handlers=dict.fromkeys((Rejected, HTTPException, ClientDisconnect), _refuse),
    )


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(Rejected("malformed", error.detail), error.status_code)
    refusal = error if isinstance(error, Rejected) else Rejected("malformed", "No body arrived.")
    metrics.REJECTIONS.labels(refusal.code).inc()
    return problem(refusal)


class _Rationed:
    """Works out the client's address, and holds it to its allowance of requests."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        peer = request.client.host if request.client else "0.0.0.0"
        request.state.address = self._limits.address(
            peer, request.headers.getlist("X-Forwarded-For")
        )
        answer = self._app
        try:
            if scope["path"] not in _PROBES:
                self._limits.requests.spend(request.state.address)
        except Rejected as refusal:
            answer = await _refuse(request, refusal)
        await answer(scope, receive, send)
