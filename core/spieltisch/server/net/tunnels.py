"""Leads a websocket through to another server, which talks to it as to one of its own."""

import math
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Literal

import trio

from spieltisch.bus import Bus, Message, Tunnelled
from spieltisch.server.net.websocket import Socket

OPENING_SECONDS = 5
"""The other server may have stopped just now."""


class TunnelEnd:
    """The far end asks for each message, so none piles up on the way."""

    def __init__(self, bus: Bus, tunnel: str, other_server: str) -> None:
        self.tunnel = tunnel
        self.other_server = other_server
        self.scope = trio.CancelScope()
        self.on_data: Callable[[bytes], None] = self.hand_over
        self._bus = bus
        self._handed, self._taken = trio.open_memory_channel[bytes](1)

    def post(self, kind: Literal["open", "more", "data", "close"], data: bytes = b"") -> None:
        self._bus.publish(_topic(self.other_server), Tunnelled(self.tunnel, self._bus.name, kind, data))

    def hand_over(self, data: bytes) -> None:
        self._handed.send_nowait(data)

    async def take(self) -> bytes:
        return await self._taken.receive()

    def send(self, message: bytes) -> None:
        self.post("data", message)

    async def receive(self) -> bytes:
        self.post("more")
        return await self.take()


class Tunnels:
    def __init__(
        self, nursery: trio.Nursery, bus: Bus, converse: Callable[[TunnelEnd, bytes], Awaitable[None]]
    ) -> None:
        """`converse` is given each tunnel that comes in, with its purpose. It is cancelled when that ends."""
        self._nursery = nursery
        self._bus = bus
        self._converse = converse
        self._ends: dict[str, TunnelEnd] = {}
        bus.subscribe(_topic(bus.name), self._hear)
        bus.on_loss(self._lost)

    async def lead(self, socket: Socket, server: str, purpose: bytes) -> None:
        """Until either side has had enough, or a message may have been lost."""
        end = self._add(secrets.token_hex(8), server)
        end.on_data = socket.send
        with self._held(end):
            end.post("open", purpose)
            end.scope.relative_deadline = OPENING_SECONDS
            while True:
                await end.take()
                end.scope.deadline = math.inf
                if (message := await socket.receive()) is None:
                    break
                end.send(message.encode() if isinstance(message, str) else message)

    async def _serve(self, end: TunnelEnd, purpose: bytes) -> None:
        with self._held(end):
            await self._converse(end, purpose)

    def _add(self, tunnel: str, other_server: str) -> TunnelEnd:
        end = self._ends[tunnel] = TunnelEnd(self._bus, tunnel, other_server)
        return end

    @contextmanager
    def _held(self, end: TunnelEnd) -> Iterator[None]:
        try:
            with end.scope:
                yield
        finally:
            self._ends.pop(end.tunnel, None)
            end.post("close")

    def _hear(self, message: Message) -> None:
        assert isinstance(message, Tunnelled)
        match message.kind, self._ends.get(message.tunnel):
            case "open", None:
                self._nursery.start_soon(self._serve, self._add(message.tunnel, message.sender), message.data)
            case "more", TunnelEnd() as end:
                end.hand_over(b"")
            case "data", TunnelEnd() as end:
                end.on_data(message.data)
            case "close", TunnelEnd() as end:
                end.scope.cancel()

    def _lost(self, server: str) -> None:
        for end in [end for end in self._ends.values() if end.other_server == server]:
            self._ends.pop(end.tunnel).scope.cancel()


def _topic(server: str) -> str:
    return f"tunnels {server}"
