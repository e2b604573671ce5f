"""A peer's sockets under trio: streams between peers who can reach each other, and a relay's websocket."""

import math
import os
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

from spieltisch.api.errors import SpieltischError
from spieltisch.peers.effects import Dial
from spieltisch.peers.events import Accepted, PeerEvent, Received, SocketLost, SocketOpened
from spieltisch.protocol.relay import LARGEST_FRAME
from spieltisch.urls import is_host
from spieltisch_clients.connection import PING_AFTER, ConnectionLost, open_websocket

UNSENT_BYTES = 128 * 2**20
FLUSH_SECONDS = 2

_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError, ConnectionClosed)


class Address(NamedTuple):
    host: str | None
    port: int

    @classmethod
    def read(cls, typed: str) -> "Address":
        try:
            parts = urlsplit("//" + (f":{typed}" if typed.isdecimal() else typed.rpartition("://")[2]))
            if parts.port is None or (parts.hostname and not is_host(parts.hostname)):
                raise ValueError
        except ValueError:
            raise SpieltischError(f"{typed!r} is no address such as 192.168.1.20:4000, nor a port") from None
        return cls(parts.hostname, parts.port)

    def __str__(self) -> str:
        host = self.host or ""
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"


async def listen(address: Address) -> list[trio.SocketListener]:
    """Without a host, on every interface."""
    # Each family would get a free port of its own.
    host = address.host or (None if address.port else "0.0.0.0")
    try:
        return await trio.open_tcp_listeners(address.port, host=host)
    except OSError as error:
        raise SpieltischError(f"cannot listen on {address}: {cause_of(error)}") from None


class PeerSocket:
    """Writing never waits. What the other side does is told to the peer as events."""

    def __init__(self, name: Hashable, tell: Callable[[PeerEvent], None]) -> None:
        self._name, self._tell = name, tell
        self._queue, self._unsent = trio.open_memory_channel[bytes](math.inf)
        self._unsent_bytes = 0
        self._scope = trio.CancelScope()

    def write(self, data: bytes) -> None:
        self._queue.send_nowait(data)
        self._unsent_bytes += len(data)
        if self._unsent_bytes > UNSENT_BYTES:
            self._scope.cancel()

    def close(self) -> None:
        self._queue.close()
        self._scope.deadline = trio.current_time() + FLUSH_SECONDS

    async def serve(self, stream: trio.abc.Stream) -> None:
        with self._scope:
            await self._carry(Accepted(self._name), stream.send_all, stream.receive_some)
        self._tell(SocketLost(self._name))

    async def dial(self, dial: Dial) -> None:
        lost = SocketLost(dial)
        with self._scope:
            try:
                await (self._dial_relay if dial.is_relay else self._dial_host)(dial.address)
            except* ConnectionLost as group:
                lost = SocketLost(dial, str(group.exceptions[0]))
        self._tell(lost)

    async def _dial_host(self, typed: str) -> None:
        address = Address.read(typed)
        try:
            stream = await trio.open_tcp_stream(address.host or "localhost", address.port)
        except OSError as error:
            raise ConnectionLost(f"cannot reach {address}: {cause_of(error)}") from None
        async with stream:
            await self._carry(SocketOpened(self._name), stream.send_all, stream.receive_some)

    async def _dial_relay(self, url: str) -> None:
        async with trio.open_nursery() as nursery:
            websocket = await open_websocket(nursery, url, "/relay", LARGEST_FRAME)
            try:
                await self._carry(SocketOpened(self._name), websocket.send_message, lambda: _next(websocket))
            finally:
                nursery.cancel_scope.cancel()
                await trio.aclose_forcefully(websocket)

    async def _carry(
        self,
        first: PeerEvent,
        send: Callable[[bytes], Awaitable[None]],
        receive: Callable[[], Awaitable[bytes | bytearray]],
    ) -> None:
        async def keep_sending() -> None:
            # If this fails, what has already arrived is still read, and that ends the socket.
            with suppress(*_BROKEN):
                async for data in self._unsent:
                    await send(data)
                    self._unsent_bytes -= len(data)
                nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(keep_sending)
            self._tell(first)
            with suppress(*_BROKEN):
                while data := await receive():
                    self._tell(Received(self._name, bytes(data)))
            nursery.cancel_scope.cancel()


async def _next(websocket: WebSocketConnection) -> bytes:
    """A host whose guests are all away hears nothing, and must still notice a dead relay."""
    while True:
        with trio.move_on_after(PING_AFTER):
            message = await websocket.get_message()
            return message if isinstance(message, bytes) else b""
        with trio.fail_after(3 * PING_AFTER):
            await websocket.ping()


def cause_of(error: BaseException) -> str:
    while isinstance(inner := error.__cause__ or error, BaseExceptionGroup) or inner is not error:
        error = inner.exceptions[0] if isinstance(inner, BaseExceptionGroup) else inner
    number = getattr(error, "errno", None)
    return os.strerror(number) if number and number > 0 else str(getattr(error, "strerror", None) or error)
