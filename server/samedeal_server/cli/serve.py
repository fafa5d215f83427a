"""``samedeal serve``"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .options import DataDir, RedisUrl, load_settings, with_redis

if TYPE_CHECKING:
    from socket import socket

    from ..settings import Settings


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Use 0.0.0.0 to let other devices in.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="0 picks a free one.", show_default="8000")
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    public_url: Annotated[str | None, typer.Option(help="The address for invitations.")] = None,
    workers: Annotated[int | None, typer.Option(help="Server processes.", show_default="1")] = None,
) -> None:
    """Run the server. Every setting is also a SAMEDEAL_* environment variable."""
    from .. import logs, network, processes

    settings = load_settings(
        host=host,
        port=port,
        data_dir=data_dir,
        redis_url=redis_url,
        public_url=public_url,
        workers=workers,
    )
    logs.configure(settings.log_format)
    with network.listen(settings.host, settings.port) as listener, with_redis(settings) as settings:
        processes.run(settings, listener, lambda: _greet(settings, listener))


def _greet(settings: Settings, listener: socket) -> None:
    import segno

    from .. import network

    print(f"Samedeal is at {network.local_origin(listener)}")
    if origin := network.invite_origin(settings, listener):
        print(f"Friends join at {origin}")
        if (sys.stdout.encoding or "").lower() == "utf-8":
            segno.make_qr(origin).terminal(compact=True, border=2)
    elif settings.loopback_only:
        print("Only this computer can reach it. To let in a friend on your network, start it with")
        print("`make run HOST=0.0.0.0` or `samedeal serve --host 0.0.0.0`.")
    else:
        print("This computer is on no network. Give --public-url the address that friends use.")
    if settings.solver_workers:
        print("Golf is ready. On a first start, Canfield waits while the solver compiles.")
    print("Press Ctrl-C to stop.", flush=True)
