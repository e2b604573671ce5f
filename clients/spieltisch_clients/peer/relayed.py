"""Streams through a server's relay, which sees nothing but their sealed bytes."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

from spieltisch.api.errors import Refusal
from spieltisch.protocol.nicks import inert
from spieltisch.protocol.relay import (
    ENVELOPE_BYTES,
    LARGEST_FRAME,
    CallChannel,
    Carry,
    Connected,
    Denied,
    HangUp,
    OpenChannel,
    RelayFrame,
    read_frame,
    write_frame,
)
from spieltisch_clients.connection import CONNECT_SECONDS, PING_AFTER, ConnectionLost, open_websocket
from spieltisch_clients.peer.line import Lost

UNREAD_FRAMES = 256
MOST_CALLERS = 256


class _Relay:
    def __init__(self, websocket: WebSocketConnection) -> None:
        self._websocket = websocket
        self._chunk = 0

    async def begin(self, first: OpenChannel | CallChannel) -> int:
        with trio.move_on_after(CONNECT_SECONDS):
            await self.send(first)
            if isinstance(reply := await self.receive(), Connected):
                self._chunk = reply.frame_bytes - ENVELOPE_BYTES
                return reply.channel
        raise Lost("the relay does not answer")

    async def send(self, frame: RelayFrame) -> None:
        try:
            await self._websocket.send_message(write_frame(frame))
        except ConnectionClosed:
            raise Lost("the connection to the relay was lost") from None

    async def carry(self, data: bytes, caller: int) -> None:
        for start in range(0, len(data), self._chunk):
            await self.send(Carry(data[start : start + self._chunk], caller))

    async def receive(self) -> RelayFrame:
        try:
            frame = read_frame(await self._websocket.get_message())
        except (ConnectionClosed, Refusal):
            raise Lost("the connection to the relay was lost") from None
        if isinstance(frame, Denied):
            raise Lost(f"the relay says: {inert(frame.message[:200])}")
        return frame

    async def receive_or_ping(self) -> RelayFrame:
        while True:
            with trio.move_on_after(PING_AFTER):
                return await self.receive()
            try:
                with trio.fail_after(3 * PING_AFTER):
                    await self._websocket.ping()
            except (ConnectionClosed, trio.TooSlowError):
                raise Lost("the relay does not answer") from None


class _Stream(trio.abc.Stream):
    def __init__(self, relay: _Relay, receive: Callable[[], Awaitable[RelayFrame]], caller: int = 0) -> None:
        self._relay, self._receive, self._caller = relay, receive, caller

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._relay.carry(bytes(data), self._caller)

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        """A line never limits it, so a frame's data is given whole."""
        with suppress(trio.EndOfChannel):
            if isinstance(frame := await self._receive(), Carry):
                return frame.data
        return b""

    async def aclose(self) -> None:
        await trio.lowlevel.checkpoint()


@asynccontextmanager
async def _connected(url: str) -> AsyncIterator[tuple[_Relay, trio.Nursery]]:
    try:
        async with trio.open_nursery() as nursery:
            websocket = await open_websocket(nursery, url, "/relay", LARGEST_FRAME)
            try:
                yield _Relay(websocket), nursery
            finally:
                nursery.cancel_scope.cancel()
                await trio.aclose_forcefully(websocket)
    except* ConnectionLost as group:
        raise Lost(str(group.exceptions[0])) from None


@asynccontextmanager
async def call(url: str, channel: int) -> AsyncIterator[trio.abc.Stream]:
    async with _connected(url) as (relay, _):
        await relay.begin(CallChannel(channel))
        yield _Stream(relay, relay.receive)


async def keep_channel(
    url: str,
    wish: OpenChannel,
    on_open: Callable[[int], None],
    serve: Callable[[trio.abc.Stream], Awaitable[None]],
) -> None:
    """Serve each caller on a stream of its own. It ends by `Lost`."""
    inboxes: dict[int, trio.MemorySendChannel[RelayFrame]] = {}

    async def attend(caller: int, inbox: trio.MemoryReceiveChannel[RelayFrame]) -> None:
        try:
            await serve(_Stream(relay, inbox.receive, caller))
        finally:
            inboxes.pop(caller, None)
        await relay.send(HangUp(caller))

    async with _connected(url) as (relay, nursery):
        on_open(await relay.begin(wish))
        heard: set[int] = set()
        while isinstance(frame := await relay.receive_or_ping(), Carry | HangUp):
            if isinstance(frame, Carry) and frame.caller not in heard and len(heard) < MOST_CALLERS:
                heard.add(frame.caller)
                inboxes[frame.caller], inbox = trio.open_memory_channel[RelayFrame](UNREAD_FRAMES)
                nursery.start_soon(attend, frame.caller, inbox)
            if isinstance(frame, HangUp):
                heard.discard(frame.caller)
            if frame.caller in inboxes:
                try:
                    inboxes[frame.caller].send_nowait(frame)
                except trio.WouldBlock:
                    inboxes.pop(frame.caller).close()
        raise Lost("the relay does not keep to its protocol")
