"""Requests as a browser or a proxy makes them, with any headers."""

import trio
from trio_websocket import ConnectionRejected, open_websocket


def _named(headers):
    return [(name.replace("_", "-"), value) for name, value in headers.items()]


def websocket(server, path="/ws", **headers):
    extra = [(name.encode(), value.encode()) for name, value in _named(headers)]
    return open_websocket("127.0.0.1", server.port, path, use_ssl=False, extra_headers=extra)


async def handshake(server, path="/ws", **headers):
    """The status of the answer to a websocket's request."""
    try:
        async with websocket(server, path, **headers):
            return 101
    except ConnectionRejected as rejected:
        return rejected.status_code


async def fetch(server, path, method="GET", **headers):
    """The status, and the whole answer as text."""
    lines = (f"{name}: {value}\r\n" for name, value in _named({"host": "localhost", **headers}))
    async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
        await stream.send_all(f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
        await stream.send_eof()
        answer = b"".join([data async for data in stream]).decode("latin-1")
    return int(answer.split()[1]), answer


async def upgrade(server, **headers):
    """As `fetch`, for a websocket's request."""
    asking = {"sec_websocket_key": "dGhlIHNhbXBsZSBub25jZQ==", "sec_websocket_version": "13"}
    return await fetch(
        server, "/ws", **{"upgrade": "websocket", "connection": "upgrade", **asking, **headers}
    )


def header(answer, name):
    lines = (line.partition(": ") for line in answer.partition("\r\n\r\n")[0].split("\r\n"))
    return next((value for key, _, value in lines if key.lower() == name), None)
