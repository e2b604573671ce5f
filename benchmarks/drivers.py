"""A table of four in a row, in each server's own protocol. All play the same matches."""

import asyncio
import http.client
import random
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

from msgspec import json, msgpack

from benchmarks.visitor import Visitor, seat_at_table
from benchmarks.wire import TEXT, BenchmarkError, Wire
from spieltisch import Match

GAME = "four-in-a-row"
COLUMNS = "abcdefg"


class Line(NamedTuple):
    columns: tuple[int, ...]
    winner: int | None


@cache
def lines() -> list[Line]:
    """Matches of random moves, the same in every run."""
    rng, found = random.Random(0), []
    for _ in range(200):
        match, columns = Match.new(GAME, seats=2, seed=0), []
        while match.outcome is None:
            seat = match.on_turn[0]
            match.play(seat, move := rng.choice(match.moves(seat)))
            columns.append(COLUMNS.index(move))
        found.append(Line(tuple(columns), _winner(match.outcome.ranks)))
    return found


def _winner(ranks: Sequence[int]) -> int | None:
    return None if ranks[0] == ranks[1] else ranks.index(1)


class Driver(Protocol):
    @property
    def wires(self) -> Sequence[Wire]: ...

    async def sit_down(self, port: int, name: str) -> None:
        """Connect two players and begin a match."""

    async def drop(self, seat: int, column: int) -> None:
        """Make a move, and wait until both have seen it."""

    async def again(self, winner: int | None) -> None:
        """Check that the match has ended so, and begin the next on the same connections."""


def _check_ending(found: object, winner: int | None) -> None:
    if found != winner:
        raise BenchmarkError(f"a match ended with the winner {found}, and by the rules it is {winner}")


class Spieltisch:
    def __init__(self, wants: str, browser: bool = True) -> None:
        self._wants = wants
        self._browser = browser
        self._states = 0
        self.wires: list[Visitor] = []

    async def sit_down(self, port: int, name: str) -> None:
        self.wires = [
            await Visitor.arrive(port, self._wants, self._browser, nick=name + seat) for seat in "ab"
        ]
        await seat_at_table(self.wires, GAME)
        await self._start()

    async def _start(self) -> None:
        await self.wires[0].ask("start", table=self.wires[0].table)
        await self._both_shown()

    async def _both_shown(self) -> None:
        self._states += 1
        for player in self.wires:
            await player.shown(self._states)

    async def drop(self, seat: int, column: int) -> None:
        await self.wires[seat].play(COLUMNS[column])
        await self._both_shown()

    async def again(self, winner: int | None) -> None:
        outcome = self.wires[0].state.outcome
        _check_ending(_winner(outcome["ranks"]) if outcome else "unknown", winner)
        await self._start()


class Relay:
    def __init__(self) -> None:
        self.wires = [Wire(), Wire()]

    async def sit_down(self, port: int, name: str) -> None:
        for wire in self.wires:
            await wire.connect(port, f"/{name}")

    async def drop(self, seat: int, column: int) -> None:
        self.wires[seat].send(msgpack.encode({"seat": seat, "move": COLUMNS[column]}))
        for wire in self.wires:
            await wire.receive()

    async def again(self, winner: int | None) -> None:
        """It has no matches."""


class _SocketIo(Wire):
    def heard(self, message: bytes) -> None:
        if message == b"2":
            self.send(b"3", TEXT)
        else:
            super().heard(message)

    def emit(self, *event: object) -> None:
        self.send(b"42/four," + json.encode(event), TEXT)

    async def event(self, name: bytes) -> bytes:
        while not (message := await self.receive()).startswith(b'42/four,["%s"' % name):
            pass
        return message.removeprefix(b"42/four,")


class BoardgameIo:
    """A match is made by the first `sync`, which spares the server its lobby and the check of credentials."""

    def __init__(self) -> None:
        self.wires = [_SocketIo(), _SocketIo()]
        self._match = ""
        self._matches = self._moves = 0
        self._update = b""

    async def sit_down(self, port: int, name: str) -> None:
        self._name = name
        for wire in self.wires:
            await wire.connect(port, "/socket.io/?EIO=4&transport=websocket")
            await wire.receive()
            wire.send(b"40/four,", TEXT)
            await wire.receive()
        await self._start()

    async def _start(self) -> None:
        self._matches, self._moves = self._matches + 1, 0
        self._match = f"{self._name}-{self._matches}"
        for seat, wire in enumerate(self.wires):
            wire.emit("sync", self._match, str(seat), None, 2)
            await wire.event(b"sync")

    async def drop(self, seat: int, column: int) -> None:
        action = {"type": "MAKE_MOVE", "payload": {"type": "drop", "args": [column], "playerID": str(seat)}}
        self.wires[seat].emit("update", action, self._moves, self._match, str(seat))
        self._moves += 1
        for wire in self.wires:
            self._update = await wire.event(b"update")

    async def again(self, winner: int | None) -> None:
        _check_ending(
            json.decode(self._update)[2]["ctx"].get("gameover", {}).get("winner", "unknown"), winner
        )
        await self._start()


class Colyseus:
    """Patches are not decoded: the room sends one only for a move that it has accepted."""

    JOIN, DATA, STATE, PATCH = b"\x0a", b"\x0d", b"\x0e", b"\x0f"

    def __init__(self) -> None:
        self.wires = [Wire(), Wire()]

    async def sit_down(self, port: int, name: str) -> None:
        asked = "create/four"
        for wire in self.wires:
            seat = await asyncio.to_thread(self._reserve, port, asked)
            asked = f"joinById/{seat['roomId']}"
            await wire.connect(port, f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}")
            await self._next(wire, self.JOIN)
            wire.send(self.JOIN)
            await self._next(wire, self.STATE)

    @staticmethod
    def _reserve(port: int, asked: str) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("POST", f"/matchmake/{asked}", "{}", {"content-type": "application/json"})
            return json.decode(connection.getresponse().read())
        finally:
            connection.close()

    @staticmethod
    async def _next(wire: Wire, kind: bytes) -> bytes:
        while not (message := await wire.receive()).startswith(kind):
            pass
        return message[1:]

    async def drop(self, seat: int, column: int) -> None:
        self.wires[seat].send(self.DATA + msgpack.encode("drop") + msgpack.encode(column))
        for wire in self.wires:
            await self._next(wire, self.PATCH)

    async def again(self, winner: int | None) -> None:
        told = (await self._next(self.wires[0], self.DATA)).removeprefix(msgpack.encode("over"))
        _check_ending(msgpack.decode(told), winner)
        self.wires[0].send(self.DATA + msgpack.encode("again"))
        for wire in self.wires:
            await self._next(wire, self.PATCH)
