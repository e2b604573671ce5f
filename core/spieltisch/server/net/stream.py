"""A connection to which anyone can write at any time, without waiting for its reader."""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import trio

READ_BYTES = 4096
"""Whatever is read is parsed in one go, while everybody else waits."""
_GATHERED_BYTES = 4096
_WRITE_BYTES = 64 * 1024
_LINGER_BYTES = 1024 * 1024
LINGER_SECONDS = 5


class _Outbox:
    """Writes what was put in one round of the event loop, after that round.

    Python runs faster without the kernel's network code between two moves, and a connection's messages of
    one round share a packet.
    """

    def __init__(self) -> None:
        self._writes: deque[Callable[[], None]] = deque()
        self._idle = trio.lowlevel.ParkingLot()
        trio.lowlevel.spawn_system_task(self._run)

    def add(self, write: Callable[[], None]) -> None:
        if not self._writes:
            self._idle.unpark()
        self._writes.append(write)

    async def _run(self) -> NoReturn:
        while True:
            while self._writes:
                self._writes.popleft()()
            await self._idle.park()


_OUTBOX = trio.lowlevel.RunVar[_Outbox | None]("outbox", None)


class Stream:
    """Writes what the socket has room for, and keeps the rest for a task that exists only then."""

    def __init__(self, raw: socket.socket, nursery: trio.Nursery, limit: int) -> None:
        self._raw = raw
        self._nursery = nursery
        self.limit = limit
        self._ended = False
        self._unsent = bytearray()
        self._due = False
        """The unsent bytes wait for the outbox, and not for room in the socket."""
        self._outbox = _OUTBOX.get() or _Outbox()
        _OUTBOX.set(self._outbox)
        self._awaited = 0
        """So many of the unsent bytes are waited for by `flush`, and do not count against the limit."""
        self._flushed: trio.Event | None = None
        self._now = trio.lowlevel.current_clock().current_time
        self.heard_at = self._now()

    @property
    def own_port(self) -> int:
        return int(self._raw.getsockname()[1])

    def drop(self) -> None:
        """End the connection with all of its tasks."""
        self._write()
        self._ended = True
        self._nursery.cancel_scope.cancel()

    def put(self, data: bytes) -> None:
        if self._ended:
            return
        if not self._unsent:
            self._due = True
            self._outbox.add(self._write)
        elif len(self._unsent) - self._awaited > self.limit:
            self.drop()
            return
        self._unsent += data
        if len(self._unsent) > _GATHERED_BYTES:
            self._write()

    def _write(self) -> None:
        if not self._due:
            return
        self._due = False
        try:
            del self._unsent[: self._raw.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
            self.drop()
        if self._unsent:
            # The nursery is closed if the connection has ended within this round.
            with suppress(RuntimeError):
                self._nursery.start_soon(self._drain)

    async def _drain(self) -> None:
        try:
            while self._unsent:
                await trio.lowlevel.wait_writable(self._raw)
                with suppress(BlockingIOError):
                    self._note_sent(self._raw.send(self._unsent[:_WRITE_BYTES]))
        except OSError:
            pass
        finally:
            if self._unsent:
                self.drop()
                self._note_sent(len(self._unsent))

    def _note_sent(self, size: int) -> None:
        del self._unsent[:size]
        if self._flushed is not None:
            # Nothing is read during a flush, so taking it is the only sign of life.
            self.heard_at = self._now()
            self._awaited = max(self._awaited - size, 0)
            if not self._awaited:
                self._flushed.set()
                self._flushed = None

    async def flush(self) -> None:
        """Wait until the socket has taken all that was put so far, or the connection is dropped."""
        self._write()
        if not self._unsent:
            return await trio.lowlevel.checkpoint()
        self._awaited = len(self._unsent)
        if self._flushed is None:
            self._flushed = trio.Event()
        return await self._flushed.wait()

    async def read(self) -> bytes:
        """Some bytes, or none once the other side has gone."""
        while True:
            # There is seldom more to read yet, so trying first would waste a system call.
            await trio.lowlevel.wait_readable(self._raw.fileno())
            try:
                data = self._raw.recv(READ_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                return b""
            self.heard_at = self._now()
            return data

    async def finish(self, *, linger: bool = False) -> None:
        """Send the rest, and say that there is no more.

        Closing a socket with unread bytes resets it, which can destroy our last words on their way. So
        `linger` is for a client that may still be sending.
        """
        with trio.move_on_after(LINGER_SECONDS), suppress(OSError):
            await self.flush()
            self._ended = True
            if linger:
                self._raw.shutdown(socket.SHUT_WR)
                for _ in range(_LINGER_BYTES // READ_BYTES):
                    if not await Stream.read(self):
                        break
