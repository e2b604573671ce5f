"""Opens the port."""

import errno
import os
import socket

import trio

from spieltisch.api.errors import SpieltischError

_BACKLOG = 0xFFFF
"""The system cuts it down to what it allows."""


async def listen(host: str, port: int) -> list[trio.SocketListener]:
    """`::` is every address, of IPv4 too. trio's own listener would take only those of IPv6."""
    try:
        if host == "::" and socket.has_dualstack_ipv6():
            both = socket.create_server(
                (host, port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True
            )
            return [trio.SocketListener(trio.socket.from_stdlib_socket(both))]
        return await trio.open_tcp_listeners(port, host=host)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
        advice = (
            "; stop what uses it, or choose another with --port" if error.errno == errno.EADDRINUSE else ""
        )
        raise SpieltischError(f"cannot listen on {host}, port {port}: {cause}{advice}") from None
