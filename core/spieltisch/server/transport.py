"""A websocket to which anyone can send at once, without waiting for its reader.

trio-websocket shakes hands, reads and closes. Its `send_message` would block for ever on a client that
does not read, so whole frames go straight into the bounded stream beneath it.
"""

import socket
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import median_low

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection

_BINARY, _PING = 0x82, 0x89
_LINGER_SECONDS = 5
_ROUND_TRIPS_KEPT = 5


class BufferedStream(trio.abc.Stream):
    """Writes at once where the socket has room, and keeps the rest for a task that exists only then."""

    def __init__(self, raw: socket.socket, nursery: trio.Nursery, limit: int) -> None:
        self._raw = raw
        self._stream = trio.SocketStream(trio.socket.from_stdlib_socket(raw))
        self._nursery = nursery
        self._limit = limit
        self._unsent = bytearray()
        self._drained: trio.Event | None = None
        self._replay = b""
        self.heard_at = trio.current_time()

    def unread(self, data: bytes) -> None:
        """Give `data` to the next reader again."""
        self._replay = data

    def drop(self) -> None:
        """End the connection with all of its tasks."""
        self._nursery.cancel_scope.cancel()

    def start_soon(self, task: Callable[[], Awaitable[None]]) -> None:
        """Run a task that ends with the connection."""
        self._nursery.start_soon(task)

    def put(self, data: bytes) -> None:
        if self._nursery.cancel_scope.cancel_called:
            return
        if self._drained is None:
            try:
                data = data[self._raw.send(data) :]
            except BlockingIOError:
                pass
            except OSError:
                self.drop()
                return
            if not data:
                return
            self._drained = trio.Event()
            self._nursery.start_soon(self._drain, self._drained)
        elif len(self._unsent) > self._limit:
            self.drop()
            return
        self._unsent += data

    async def _drain(self, drained: trio.Event) -> None:
        try:
            while self._unsent:
                del self._unsent[: await self._stream.socket.send(self._unsent[:65536])]
        except (OSError, trio.ClosedResourceError):
            self.drop()
        self._drained = None
        drained.set()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self.put(bytes(data))
        await trio.lowlevel.checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()
        if self._drained:
            await self._drained.wait()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._replay:
            cut = max_bytes or len(self._replay)
            data, self._replay = self._replay[:cut], self._replay[cut:]
            return data
        data = await self._stream.receive_some(max_bytes)
        self.heard_at = trio.current_time()
        return data

    async def aclose(self) -> None:
        try:
            with trio.move_on_after(_LINGER_SECONDS):
                await self.wait_send_all_might_not_block()
        finally:
            self._stream.socket.close()


class Socket:
    def __init__(self, websocket: WebSocketConnection, stream: BufferedStream, address: str) -> None:
        self._websocket = websocket
        self._stream = stream
        self.address = address
        self._round_trips: tuple[int, ...] = ()
        self._measuring = False

    @property
    def lag(self) -> int:
        """The usual round trip of late, in milliseconds. It is 0 until one has been measured."""
        return median_low(self._round_trips or (0,))

    def measure_lag(self) -> None:
        """Time a websocket ping in the background, unless one is under way."""
        if not self._measuring:
            self._measuring = True
            self._stream.start_soon(self._time_ping)

    async def _time_ping(self) -> None:
        sent = trio.current_time()
        with suppress(ConnectionClosed):
            await self._websocket.ping()
            taken = round((trio.current_time() - sent) * 1000)
            self._round_trips = (*self._round_trips, taken)[-_ROUND_TRIPS_KEPT:]
        self._measuring = False

    @property
    def silent_for(self) -> float:
        return trio.current_time() - self._stream.heard_at

    async def receive(self) -> bytes | str | None:
        """The next message, or None when the connection has closed."""
        try:
            return await self._websocket.get_message()
        except ConnectionClosed:
            return None

    def send(self, message: bytes) -> None:
        self._frame(_BINARY, message)

    def ping(self) -> None:
        """Any answer counts as a sign of life. trio-websocket's own `ping` hangs once the peer is gone."""
        self._frame(_PING, b"")

    def drop(self) -> None:
        self._stream.drop()

    async def close(self) -> None:
        with trio.move_on_after(_LINGER_SECONDS):
            await self._websocket.aclose()

    def _frame(self, opcode: int, payload: bytes) -> None:
        if self._websocket.closed:
            return
        size = len(payload)
        if size < 126:
            head = struct.pack("!BB", opcode, size)
        else:
            head = (
                struct.pack("!BBH", opcode, 126, size)
                if size < 65536
                else struct.pack("!BBQ", opcode, 127, size)
            )
        self._stream.put(head + payload)
