"""A websocket to which anyone can send at once, without waiting for its reader.

trio-websocket shakes hands, and is then let go: its `send_message` would block for ever on a client that does
not read, it knows no compression, and it would hold 10 KB for each idle connection.
"""

import os
import socket
from statistics import median_low

import trio
from trio_websocket import wrap_server_stream
from wsproto.frame_protocol import CloseReason, ParseFailed

from spieltisch.server import frames
from spieltisch.server.allowance import Pace
from spieltisch.server.unframing import Control, Unframer

_READ_BYTES = 16 * 1024
_CONTROLS_AT_ONCE, _CONTROLS_A_SECOND = 1000, 100
_LINGER_SECONDS = 5
_ROUND_TRIPS_KEPT = 5


class BufferedStream(trio.abc.Stream):
    """Writes at once where the socket has room, and keeps the rest for a task that exists only then."""

    def __init__(self, raw: socket.socket, nursery: trio.Nursery, limit: int) -> None:
        self._raw = raw
        self._socket = trio.socket.from_stdlib_socket(raw)
        self._nursery = nursery
        self.limit = limit
        self._dropped = False
        self._unsent = bytearray()
        self._awaited = 0
        """So many of the unsent bytes are waited for by `flush`, and do not count against the limit."""
        self._flushed: trio.Event | None = None
        self.heard_at = trio.current_time()

    @property
    def own_port(self) -> int:
        return int(self._raw.getsockname()[1])

    def drop(self) -> None:
        """End the connection with all of its tasks."""
        self._dropped = True
        self._nursery.cancel_scope.cancel()

    def put(self, data: bytes) -> None:
        if self._dropped:
            return
        if not self._unsent:
            try:
                data = data[self._raw.send(data) :]
            except BlockingIOError:
                pass
            except OSError:
                self.drop()
                return
            if not data:
                return
            self._nursery.start_soon(self._drain)
        elif len(self._unsent) - self._awaited > self.limit:
            self.drop()
            return
        self._unsent += data

    async def _drain(self) -> None:
        try:
            while self._unsent:
                sent = await self._socket.send(self._unsent[:65536])
                del self._unsent[:sent]
                if self._awaited:
                    # Nothing is read during a flush, so taking it is the only sign of life.
                    self.heard_at = trio.current_time()
                    self._await(self._awaited - sent)
        except (OSError, trio.ClosedResourceError):
            self.drop()
        finally:
            self._dropped |= bool(self._unsent)
            self._await(0)

    def _await(self, size: int) -> None:
        self._awaited = max(size, 0)
        if self._flushed is not None and not self._awaited:
            self._flushed.set()
            self._flushed = None

    async def flush(self) -> None:
        """Wait until the socket has taken all that was put so far, or the connection is dropped."""
        if self._unsent and not self._dropped:
            self._awaited = len(self._unsent)
            if self._flushed is None:
                self._flushed = trio.Event()
            await self._flushed.wait()
        else:
            await trio.lowlevel.checkpoint()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self.put(bytes(data))
        await trio.lowlevel.checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await self.flush()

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
            self._socket.close()


class _Handshake(trio.abc.Stream):
    """All that trio-websocket gets of a connection: its request, and the way back."""

    def __init__(self, stream: BufferedStream, request: bytes) -> None:
        self._stream = stream
        self._request = request

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        request, self._request = self._request, b""
        return request or await trio.sleep_forever()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        await self._stream.aclose()
        self._stream.drop()


class Socket:
    @classmethod
    async def accept(
        cls,
        stream: BufferedStream,
        request: bytes,
        address: str,
        browser: str,
        headers: list[tuple[str, str]],
        *,
        largest: int,
        deflate: bool,
    ) -> "Socket":
        """Answer the `request` that was read from `stream`. A message past `largest` bytes closes it."""
        agreed = [(b"Sec-WebSocket-Extensions", frames.AGREEMENT.encode())] if deflate else []
        agreed += [(name.encode(), value.encode()) for name, value in headers]
        async with trio.open_nursery() as nursery:
            proposal = await wrap_server_stream(nursery, _Handshake(stream, request))
            await proposal.accept(extra_headers=agreed)
            nursery.cancel_scope.cancel()
        return cls(stream, address, browser, largest, deflate)

    def __init__(
        self, stream: BufferedStream, address: str, browser: str, largest: int, deflate: bool
    ) -> None:
        self.address = address
        self.browser = browser
        """The id that a browser keeps in a cookie. Other clients have none."""
        self._stream = stream
        self._unframer = Unframer(largest, deflate)
        self._deflater = frames.Deflater() if deflate else None
        self._controls = Pace(_CONTROLS_AT_ONCE, 1 / _CONTROLS_A_SECOND)
        self._open = True
        self._ended = False
        self._round_trips: tuple[int, ...] = ()
        self._timed_ping: tuple[bytes, float] | None = None

    async def receive(self) -> bytes | str | None:
        """The next message, or None when the connection has closed. Pings and pongs are seen to meanwhile."""
        waited = False
        try:
            while not self._ended:
                found = self._unframer.next()
                if found is None:
                    data = await self._stream.receive_some(_READ_BYTES)
                    self._unframer.feed(data)
                    self._ended, waited = not data, True
                elif not isinstance(found, Control):
                    if not waited:
                        # Or a client that sends many messages at once would hold everybody else up.
                        await trio.lowlevel.checkpoint()
                    return found
                elif found.opcode == frames.CLOSE:
                    self._put(frames.closing(found.payload[0]))
                    break
                else:
                    self._heed(found)
        except ParseFailed as bad:
            self._put(frames.closing(bad.code, str(bad)))
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            pass
        self._open, self._ended = False, True
        return None

    def _heed(self, control: Control) -> None:
        if not self._controls.take():
            raise ParseFailed("too many pings and pongs", CloseReason.POLICY_VIOLATION)
        if control.opcode == frames.PING:
            self._put(frames.frame(frames.PONG, control.payload))
        elif self._timed_ping and control.payload == self._timed_ping[0]:
            taken = round((trio.current_time() - self._timed_ping[1]) * 1000)
            self._round_trips = (*self._round_trips, taken)[-_ROUND_TRIPS_KEPT:]
            self._timed_ping = None

    @property
    def lag(self) -> int:
        """The usual round trip of late, in milliseconds. It is 0 until one has been measured."""
        return median_low(self._round_trips) if self._round_trips else 0

    def measure_lag(self) -> None:
        """Time a websocket ping, unless one is under way."""
        if self._timed_ping is None:
            self._timed_ping = os.urandom(4), trio.current_time()
            self._put(frames.frame(frames.PING, self._timed_ping[0]))

    @property
    def silent_for(self) -> float:
        return trio.current_time() - self._stream.heard_at

    def send(self, message: bytes) -> None:
        self._put(frames.frame(frames.BINARY, message))

    async def answer(self, message: bytes) -> None:
        """Send the answer to a request. A large one is waited for, so that nobody can pile them up."""
        self.send(message)
        if len(message) > self._stream.limit // 16:
            await self._stream.flush()

    def show(self, state: bytes) -> None:
        """Send a match's state, compressed if the client can read that.

        Nothing else is compressed: beside a stranger's words, a token or a private line shows in the size.
        """
        self._put(self._deflater.frame(state) if self._deflater else frames.frame(frames.BINARY, state))

    def ping(self) -> None:
        """Any answer counts as a sign of life."""
        self._put(frames.frame(frames.PING, b""))

    def drop(self) -> None:
        self._stream.drop()

    async def close(self, code: int = 1000) -> None:
        with trio.move_on_after(_LINGER_SECONDS):
            self._put(frames.closing(code))
            self._open = False
            while await self.receive() is not None:
                pass
            await self._stream.aclose()

    def _put(self, frame: bytes) -> None:
        if self._open:
            self._stream.put(frame)
