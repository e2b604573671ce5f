"""The wire between servers: one connection to Valkey, of which only publishing and subscribing are used.

It takes just the parser from coredis, whose client hands over one message in each round of the event loop.
A busy server would fall behind: with rounds of 5 ms, 1,000 messages take it 6 s, and this wire 0.1 s.
"""

import logging
from collections import deque
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

import trio
from coredis.constants.resp import DataType
from coredis.exceptions import RedisError
from coredis.parser import NotEnoughData, Parser

from spieltisch.api.errors import SpieltischError
from spieltisch.urls import SecretUrl

log = logging.getLogger(__name__)

MOST_QUEUED_BYTES = 32 * 2**20
"""Beyond that, the connection is given up and made anew."""
SILENT_SECONDS = 4
RETRY_SECONDS = 0.5

_FAULTS = (OSError, trio.BrokenResourceError, trio.TooSlowError, RedisError)


def _command(*words: bytes) -> bytes:
    return b"*%d\r\n%b" % (len(words), b"".join([b"$%d\r\n%b\r\n" % (len(word), word) for word in words]))


_PING = _command(b"CLIENT", b"REPLY", b"ON") + _command(b"PING") + _command(b"CLIENT", b"REPLY", b"OFF")
"""Nothing else is answered, as each answer would wake both Valkey's writer and our reader."""


class ValkeyWire:
    def __init__(self, url: SecretUrl, installation: str) -> None:
        """Valkey's channels are common to all its databases, so each one's name begins with our own mark."""
        self.up = False
        self._url = url
        self._address = urlsplit(url.revealed)
        self._prefix = f"spieltisch:{installation}:{self._address.path.strip('/') or 0}:".encode()
        self._queued = bytearray()
        self._writable = trio.lowlevel.ParkingLot()
        self._pings: deque[trio.Event] = deque()
        self._silent_seconds = 0
        self._connection = trio.CancelScope()

    def listen(self, topic: str) -> None:
        self._queue(_command(b"SUBSCRIBE", self._prefix + topic.encode()))

    def ignore(self, topic: str) -> None:
        self._queue(_command(b"UNSUBSCRIBE", self._prefix + topic.encode()))

    def send(self, topic: str, data: bytes) -> None:
        self._queue(_command(b"PUBLISH", self._prefix + topic.encode(), data))

    async def round_trip(self) -> None:
        if self.up:
            await self._ping().wait()

    def _ping(self) -> trio.Event:
        self._pings.append(answered := trio.Event())
        self._queue(_PING)
        return answered

    def _queue(self, commands: bytes) -> None:
        """The writer wakes in the next round of the event loop, and sends all of this one's at once."""
        if not self.up:
            return
        if not self._queued:
            self._writable.unpark()
        self._queued += commands
        if len(self._queued) > MOST_QUEUED_BYTES:
            self.up = False
            self._connection.cancel()

    async def run(
        self,
        on_up: Callable[[], None],
        on_data: Callable[[str, bytes], None],
        *,
        task_status: trio.TaskStatus[None],
    ) -> None:
        """Only at the start is a refusal an error. A Valkey that is not there is waited for."""
        starting, complained = True, False

        def connected() -> None:
            nonlocal starting, complained
            if complained:
                log.info("the bus is back")
            on_up()
            if starting:
                task_status.started()
            starting = complained = False

        while True:
            fault = await self._converse(connected, on_data)
            cause = self._url.scrub(fault.__cause__ or fault)
            if starting and not isinstance(fault, OSError | trio.TooSlowError):
                raise SpieltischError(f"cannot use the bus {self._url}: {cause}")
            if not complained:
                log.warning("the bus %s is away, and is tried again: %s", self._url, cause or "no answer")
            if starting:
                task_status.started()
            starting, complained = False, True
            await trio.sleep(RETRY_SECONDS)

    async def _converse(
        self, connected: Callable[[], None], on_data: Callable[[str, bytes], None]
    ) -> BaseException:
        """For as long as one connection lasts. It gives what has ended that."""
        fault: BaseException = ConnectionError("it takes less than there is to send")
        self._connection = trio.CancelScope()
        try:
            with self._connection:
                with trio.fail_after(SILENT_SECONDS):
                    stream = await self._connect()
                async with stream, trio.open_nursery() as nursery:
                    self._pings.append(admitted := trio.Event())
                    nursery.start_soon(self._read, stream, on_data)
                    with trio.fail_after(SILENT_SECONDS):
                        await stream.send_all(self._greeting())
                        await admitted.wait()
                    self.up = True
                    nursery.start_soon(self._write, stream)
                    nursery.start_soon(self._check_for_life)
                    connected()
        except* _FAULTS as faults:
            fault = faults.exceptions[0]
        finally:
            self.up = False
            self._queued.clear()
            while self._pings:
                self._pings.popleft().set()
        return fault

    async def _connect(self) -> trio.abc.Stream:
        host, port = self._address.hostname or "", self._address.port or 6379
        if self._url.scheme == "valkeys":
            return await trio.open_ssl_over_tcp_stream(host, port, https_compatible=True)
        return await trio.open_tcp_stream(host, port)

    def _greeting(self) -> bytes:
        user, password = self._address.username or "default", self._address.password
        login = () if password is None else (b"AUTH", unquote(user).encode(), unquote(password).encode())
        # An account may be let in, and still be denied our channels.
        return _command(b"HELLO", b"3", *login) + _command(b"PUBLISH", self._prefix, b"") + _PING

    async def _write(self, stream: trio.abc.Stream) -> None:
        while True:
            if not self._queued:
                await self._writable.park()
            sending, self._queued = self._queued, bytearray()
            await stream.send_all(sending)

    async def _read(self, stream: trio.abc.Stream, on_data: Callable[[str, bytes], None]) -> None:
        parser, skipped = Parser(), len(self._prefix)
        while data := await stream.receive_some():
            self._silent_seconds = 0
            parser.feed(bytes(data))
            while not isinstance(reply := parser.parse(), NotEnoughData):
                match reply:
                    case DataType.PUSH, [b"message", bytes(channel), bytes(message)]:
                        on_data(channel[skipped:].decode(), message)
                    case DataType.SIMPLE_STRING, b"PONG":
                        self._pings.popleft().set()
                    case DataType.ERROR, RedisError() as error:
                        raise error
        raise ConnectionError("it has closed the connection")

    async def _check_for_life(self) -> None:
        """Seconds are counted and not timed: a server that was frozen has yet to read its answers."""
        while self._silent_seconds < SILENT_SECONDS:
            self._ping()
            self._silent_seconds += 1
            await trio.sleep(1)
        raise trio.TooSlowError
