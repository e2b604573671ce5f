"""HTTP and websocket frames by hand, since a library would refuse to send most of these."""

import socket
import struct

import msgpack
import trio

GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: c3BpZWx0aXNjaCBmYXVsdA==\r\n\r\n"
)
MORE, TEXT, BINARY, CLOSE, PING, PONG = 0x0, 0x1, 0x2, 0x8, 0x9, 0xA


def frame(payload, opcode=BINARY, *, last=True, size=None):
    """Its mask is all zeros. `size` is the length that it claims."""
    first, size = opcode | 0x80 * last, len(payload) if size is None else size
    if size < 126:
        head = struct.pack("!BB", first, 0x80 | size)
    elif size < 2**16:
        head = struct.pack("!BBH", first, 0xFE, size)
    else:
        head = struct.pack("!BBQ", first, 0xFF, size)
    return head + bytes(4) + payload


def hello(**fields):
    return frame(msgpack.packb({"type": "hello", "protocol": 1, **fields}))


async def open_stream(port, receive_buffer=None):
    raw = trio.socket.socket()
    if receive_buffer:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    await raw.connect(("127.0.0.1", port))
    return trio.SocketStream(raw)


async def open_websocket(port, receive_buffer=None):
    stream = await open_stream(port, receive_buffer)
    await stream.send_all(UPGRADE)
    assert b" 101 " in await stream.receive_some()
    return stream


async def read_to_the_end(stream):
    received = b""
    try:
        async for data in stream:
            received += data
    except trio.BrokenResourceError:
        pass
    return received
