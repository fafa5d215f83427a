"""The listening socket, and the addresses at which people can reach it."""

import errno
import os
import socket
from ipaddress import ip_address

import psutil

from samedeal_protocol.errors import Rejected

from .settings import Settings

BACKLOG = 8192


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or choose another --port."
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            message = f"Cannot listen on {host} port {port}: {cause}."
        raise Rejected("bad_setting", message) from None


def local_origin(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return _origin("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def invite_origin(settings: Settings, listener: socket.socket) -> str | None:
    """Where other devices reach us, if any can."""
    if settings.public_url or settings.loopback_only:
        return settings.public_url
    host, port, *_ = listener.getsockname()
    address = _network_address() if ip_address(host).is_unspecified else host
    return _origin(address, port) if address else None


def _network_address() -> str | None:
    """This machine's address on its network, preferring a real card's to a bridge's."""
    up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    addresses = [
        (not name.startswith(("en", "eth", "wl")), each.address)
        for name, assigned in psutil.net_if_addrs().items()
        for each in assigned
        if name in up and each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    ]
    return (
        min(addresses, key=lambda each: (each[0], ip_address(each[1]).is_link_local))[1]
        if addresses
        else None
    )


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
