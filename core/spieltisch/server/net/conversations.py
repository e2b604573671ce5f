"""The open websockets: whether they are alive, and how they end when the server stops."""

import math
from collections.abc import Callable, Iterable

import trio

from spieltisch.protocol.replies import Working
from spieltisch.referee.masking import encode
from spieltisch.server.net.front import Converse
from spieltisch.server.net.websocket import Socket

GOING_AWAY = 1001

LONG_REQUEST_SECONDS = 2
CHECKED_AT_ONCE = 100


class Conversations:
    def __init__(self) -> None:
        self._talking: dict[Socket, trio.CancelScope] = {}
        self._closing = 0
        self._ending = False
        self.turning_away = False
        self._changed = trio.lowlevel.ParkingLot()

    def __len__(self) -> int:
        return len(self._talking)

    async def hold(self, converse: Converse, socket: Socket) -> None:
        if not (self._ending or self.turning_away):
            try:
                with trio.CancelScope() as self._talking[socket]:
                    return await converse(socket)
            finally:
                del self._talking[socket]
                self._changed.unpark_all()
        self._closing += 1
        try:
            await socket.close(GOING_AWAY)
        finally:
            self._closing -= 1
            self._changed.unpark_all()

    async def check_for_life(self, seconds: float, ping_after: float, silence_seconds: float) -> None:
        """One round, spread over so many seconds, as a crowd's pongs would all come back at once."""
        waiting = list(self._talking)
        parts = math.ceil(len(waiting) / CHECKED_AT_ONCE) or 1
        for _ in range(parts):
            _check(self._talking.keys() & waiting[:CHECKED_AT_ONCE], ping_after, silence_seconds)
            del waiting[:CHECKED_AT_ONCE]
            await trio.sleep(seconds / parts)

    def turn_away(self, turning_away: bool) -> None:
        """For as long as this server is of no use, so that its clients try another."""
        self.turning_away = turning_away
        for scope in self._talking.values() if turning_away else ():
            scope.cancel()

    async def end(self) -> None:
        """Take no more requests, and return once those under way are answered."""
        self._ending = True
        for scope in self._talking.values():
            scope.cancel()
        await self._until(lambda: not self._talking)

    async def wait_closed(self) -> None:
        """After `end`: until every client has read what it was sent, and that the server is going away."""
        await self._until(lambda: not self._closing)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await self._changed.park()


def _check(sockets: Iterable[Socket], ping_after: float, silence_seconds: float) -> None:
    for socket in sockets:
        if (working := socket.working_for) is not None:
            if working > LONG_REQUEST_SECONDS:
                socket.send(encode(Working()))
        elif (silent := socket.silent_for) > silence_seconds:
            socket.drop()
        elif silent > ping_after:
            socket.ping()
