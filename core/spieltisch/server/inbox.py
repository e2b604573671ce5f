"""The messages between a connection's reader and its session."""

import trio

MOST_WAITING = 4


class Inbox:
    """For one task at each end. trio's channel would take 2 KB of every idle connection."""

    __slots__ = ("_messages", "_open", "_waiting")

    def __init__(self) -> None:
        self._messages: list[bytes | str] = []
        self._open = True
        self._waiting = trio.lowlevel.ParkingLot()

    async def put(self, message: bytes | str) -> None:
        """It waits only while the inbox is full. A closed one drops the message."""
        while self._open and len(self._messages) >= MOST_WAITING:
            await self._waiting.park()
        if self._open:
            self._messages.append(message)
            self._waiting.unpark()

    async def take(self) -> bytes | str | None:
        """None once it is closed and empty."""
        if self._messages or not self._open:
            await trio.lowlevel.checkpoint()
        while self._open and not self._messages:
            await self._waiting.park()
        if self._waiting:
            self._waiting.unpark()
        return self._messages.pop(0) if self._messages else None

    def close(self) -> None:
        self._open = False
        self._waiting.unpark_all()
