"""The drivers' websocket. It counts its bytes, and costs so little that one process can hold thousands."""

import asyncio
import base64
import random
import struct
import zlib
from collections import deque
from typing import cast

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
DEFLATED = 64
BROWSERS_OFFER = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
FLUSH_MARK = b"\x00\x00\xff\xff"


class BenchmarkError(Exception):
    """A run went wrong, so it gives no figure."""


class Wire(asyncio.Protocol):
    """Messages wait for `receive`, unless a subclass takes them in `heard`."""

    def __init__(self, browser: bool = True) -> None:
        """As a `browser`, it offers compression. If the server takes that, it goes both ways."""
        self._offer = BROWSERS_OFFER if browser else ""
        self._inflater: zlib._Decompress | None = None
        self.bytes = 0
        """In both directions, with the frames' heads."""
        self._unread = b""
        self._open = False
        self._lost = False
        self._inbox: deque[bytes] = deque()
        self._news = asyncio.Event()

    async def connect(self, port: int, path: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        key = base64.b64encode(random.randbytes(16)).decode()
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n{self._offer}\r\n".encode()
        )
        while not self._open:
            await self.news()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        self._news.set()

    def close(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self.bytes += len(data)
        data, at = self._unread + data, 0
        if not self._open and b"\r\n\r\n" in data:
            if not data.startswith(b"HTTP/1.1 101"):
                return self.close()
            self._open, at = True, data.index(b"\r\n\r\n") + 4
            if b"permessage-deflate" in data[:at]:
                self._inflater = zlib.decompressobj(-15)
        while self._open and len(data) - at >= 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            payload = data[start : start + size]
            if data[at] & DEFLATED and self._inflater:
                payload = self._inflater.decompress(payload + FLUSH_MARK)
            opcode, at = data[at] & 15, start + size
            if opcode == PING:
                self.send(payload, PONG)
            elif opcode in (TEXT, BINARY):
                self.heard(payload)
            elif opcode != PONG:
                self.close()
        self._unread = data[at:]
        return self._news.set()

    def heard(self, message: bytes) -> None:
        self._inbox.append(message)

    async def news(self) -> None:
        """Wait until more has arrived."""
        if self._lost:
            raise BenchmarkError("the server closed a connection")
        self._news.clear()
        await self._news.wait()

    async def receive(self) -> bytes:
        while not self._inbox:
            await self.news()
        return self._inbox.popleft()

    def send(self, payload: bytes, opcode: int = BINARY) -> None:
        if self._inflater and opcode != PONG:
            packer = zlib.compressobj(wbits=-9, memLevel=1)
            payload = (packer.compress(payload) + packer.flush(zlib.Z_SYNC_FLUSH)).removesuffix(FLUSH_MARK)
            opcode += DEFLATED
        size, mask = len(payload), random.randbytes(4)
        length = bytes([128 + size]) if size < 126 else struct.pack("!BH", 128 + 126, size)
        masked = int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])
        frame = bytes([128 + opcode]) + length + mask + masked.to_bytes(size)
        self.bytes += len(frame)
        self._transport.write(frame)
