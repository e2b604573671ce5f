"""A websocket to which anyone can send at once, without waiting for its reader.

trio-websocket shakes hands, answers pings and closes. Messages pass it by in both directions: its
`send_message` would block for ever on a client that does not read, and it knows no compression.
"""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import median_low

import trio
from trio_websocket import ConnectionClosed, WebSocketConnection, wrap_server_stream

from spieltisch.server import frames

_READ_BYTES = 16 * 1024
_UNHANDLED_MESSAGES = 4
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
        self.heard_at = trio.current_time()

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
        data = None
        while data is None:
            if self._raw.fileno() < 0:
                raise trio.ClosedResourceError
            # There is seldom more to read yet, so trying first would waste a system call.
            await trio.lowlevel.wait_readable(self._raw)
            try:
                data = self._raw.recv(max_bytes or _READ_BYTES)
            except BlockingIOError:
                pass
            except OSError as error:
                raise trio.BrokenResourceError from error
        self.heard_at = trio.current_time()
        return data

    async def aclose(self) -> None:
        try:
            with trio.move_on_after(_LINGER_SECONDS):
                await self.wait_send_all_might_not_block()
        finally:
            self._stream.socket.close()


class _Sieve(trio.abc.Stream):
    """The stream as trio-websocket reads it: the request, and then only the control frames."""

    def __init__(self, stream: BufferedStream, request: bytes, unframer: frames.Unframer) -> None:
        self._stream = stream
        self._request = request
        self._unframer = unframer
        self._sieved, self.messages = trio.open_memory_channel[bytes | str](_UNHANDLED_MESSAGES)

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._request:
            request, self._request = self._request, b""
            return request
        try:
            if control := await self._until_control():
                return control
        except frames.BadFrame as bad:
            self._stream.put(bad.farewell)
        except trio.BrokenResourceError:
            pass
        self._sieved.close()
        return b""

    async def _until_control(self) -> bytes:
        while True:
            found = self._unframer.next()
            if found is None:
                if not (data := await self._stream.receive_some(_READ_BYTES)):
                    return b""
                self._unframer.feed(data)
            elif isinstance(found, frames.Control):
                return found.raw
            else:
                try:
                    self._sieved.send_nowait(found)
                except trio.WouldBlock:
                    with suppress(trio.BrokenResourceError):
                        await self._sieved.send(found)
                except trio.BrokenResourceError:
                    pass  # Nobody listens any more, but the client's close is still to come.

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        self._sieved.close()
        await self._stream.aclose()


class Socket:
    @classmethod
    async def accept(
        cls,
        nursery: trio.Nursery,
        stream: BufferedStream,
        request: bytes,
        address: str,
        *,
        largest: int,
        deflate: bool,
    ) -> "Socket":
        """Answer the `request` that was read from `stream`. A message past `largest` bytes closes it."""
        sieve = _Sieve(stream, request, frames.Unframer(largest, deflate))
        proposal = await wrap_server_stream(nursery, sieve, receive_buffer_size=None)
        agreed = [(b"Sec-WebSocket-Extensions", frames.AGREEMENT.encode())] if deflate else []
        return cls(await proposal.accept(extra_headers=agreed), stream, sieve.messages, address, deflate)

    def __init__(
        self,
        websocket: WebSocketConnection,
        stream: BufferedStream,
        messages: trio.MemoryReceiveChannel[bytes | str],
        address: str,
        deflate: bool,
    ) -> None:
        self._websocket = websocket
        self._stream = stream
        self._messages = messages
        self._deflater = frames.Deflater() if deflate else None
        self.address = address
        self._round_trips: tuple[int, ...] = ()
        self._measuring = False

    @property
    def lag(self) -> int:
        """The usual round trip of late, in milliseconds. It is 0 until one has been measured."""
        return median_low(self._round_trips) if self._round_trips else 0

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
            return await self._messages.receive()
        except (trio.EndOfChannel, trio.ClosedResourceError):
            return None

    def send(self, message: bytes) -> None:
        if not self._websocket.closed:
            self._stream.put(frames.frame(frames.BINARY, message))

    def show(self, state: bytes) -> None:
        """Send a match's state, compressed if the client can read that.

        Nothing else is compressed: beside a stranger's words, a token or a private line shows in the size.
        """
        if self._deflater is None:
            self.send(state)
        elif not self._websocket.closed:
            self._stream.put(self._deflater.frame(state))

    def ping(self) -> None:
        """Any answer counts as a sign of life. trio-websocket's own `ping` hangs once the peer is gone."""
        if not self._websocket.closed:
            self._stream.put(frames.frame(frames.PING, b""))

    def drop(self) -> None:
        self._stream.drop()

    async def close(self, code: int = 1000) -> None:
        self._messages.close()
        with trio.move_on_after(_LINGER_SECONDS):
            await self._websocket.aclose(code)
