"""Pipes between servers over the bus. One delivers all in order, or else it breaks at both ends.

So whatever the bus loses, there is only one case to mend. A new pipe, of the next epoch, takes a broken
one's place.
"""

import logging
from collections.abc import Callable, Collection

import msgspec
import trio
from msgspec import Struct

from spieltisch.bus import Bus, Frame, Message
from spieltisch.server.cluster.messages import PipeItem

log = logging.getLogger(__name__)

TICK_SECONDS = 1
SILENT_TICKS = 3
"""Ticks are counted and not timed, so a server that was frozen does not blame the others."""
FORGETTING_TICKS = 60


class _Parcel(Struct, array_like=True):
    """All that was sent in one round of the event loop. An empty one is a sign of life."""

    sender: str
    epoch: int
    number: int
    """How many that were not empty have gone before."""
    items: list[PipeItem]


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(_Parcel).decode


class Pipe:
    def __init__(self, server: str, epoch: int, post: Callable[["Pipe"], None], *, usable: bool) -> None:
        self.server = server
        self.epoch = epoch
        self.usable = usable
        """False until the other end is heard, and once it has broken."""
        self.silent_ticks = self.sent = self.received = 0
        self.waiting: list[PipeItem] = []
        self._post = post

    def send(self, item: PipeItem) -> None:
        if self.usable:
            if not self.waiting:
                self._post(self)
            self.waiting.append(item)


class Pipes:
    def __init__(
        self,
        bus: Bus,
        on_item: Callable[[Pipe, PipeItem], None],
        on_break: Callable[[Pipe], None],
        on_usable: Callable[[], None],
        on_late: Callable[[Pipe], None],
    ) -> None:
        """`on_late` hears of a pipe that has missed a tick but has not broken, before its next items."""
        self._bus = bus
        self._on_item = on_item
        self._on_break = on_break
        self._on_usable = on_usable
        self._on_late = on_late
        self._pipes: dict[str, Pipe] = {}
        self._due: set[Pipe] = set()
        self._any_due = trio.lowlevel.ParkingLot()
        bus.subscribe(_topic_of(bus.name), self._receive)

    def to(self, server: str) -> Pipe:
        """The first is taken to be usable, as a server listens before it is known."""
        if server not in self._pipes:
            self._pipes[server] = Pipe(server, 0, self._post, usable=True)
        return self._pipes[server]

    def forget_all_but(self, servers: Collection[str]) -> None:
        """Of those that have been silent for long."""
        for name, pipe in list(self._pipes.items()):
            if name not in servers and pipe.silent_ticks > FORGETTING_TICKS:
                del self._pipes[name]

    def break_off(self, pipe: Pipe, epoch: int | None = None) -> Pipe:
        """It gives the next one."""
        new = self._pipes[pipe.server] = Pipe(pipe.server, epoch or pipe.epoch + 1, self._post, usable=False)
        self._due.discard(pipe)
        self._post(new)
        if pipe.usable:
            pipe.usable = False
            self._on_break(pipe)
        return new

    async def run(self) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_flushing)
                while True:
                    await trio.sleep(TICK_SECONDS)
                    self._tick()
        finally:
            self._bus.unsubscribe(_topic_of(self._bus.name), self._receive)
            for pipe in list(self._pipes.values()):
                self.break_off(pipe)

    def _tick(self) -> None:
        for pipe in list(self._pipes.values()):
            self._post(pipe)
            pipe.silent_ticks += 1
            if pipe.usable and pipe.silent_ticks > SILENT_TICKS:
                log.warning("another server is out of reach", extra={"server": pipe.server})
                self.break_off(pipe)

    def _post(self, pipe: Pipe) -> None:
        if not self._due:
            self._any_due.unpark()
        self._due.add(pipe)

    async def _keep_flushing(self) -> None:
        while True:
            self.flush()
            await self._any_due.park()

    def flush(self) -> None:
        while self._due:
            pipe = self._due.pop()
            items, pipe.waiting = pipe.waiting, []
            parcel = _Parcel(self._bus.name, pipe.epoch, pipe.sent, items)
            pipe.sent += bool(items)
            self._bus.publish(_topic_of(pipe.server), Frame(_encode(parcel)))

    def _receive(self, message: Message) -> None:
        assert isinstance(message, Frame)
        parcel = _decode(message.data)
        pipe = self.to(parcel.sender)
        if parcel.epoch < pipe.epoch:
            self._post(pipe)
            return
        if parcel.epoch > pipe.epoch:
            pipe = self.break_off(pipe, parcel.epoch)
        if parcel.number != pipe.received:
            self.break_off(pipe)
            return
        if pipe.usable and pipe.silent_ticks > 1:
            self._on_late(pipe)
        pipe.silent_ticks = 0
        if not pipe.usable:
            pipe.usable = True
            self._post(pipe)
            self._on_usable()
        pipe.received += bool(parcel.items)
        try:
            for item in parcel.items:
                self._on_item(pipe, item)
        except Exception:
            log.exception("something from another server could not be dealt with")
            self.break_off(pipe)


def _topic_of(server: str) -> str:
    return f"tables {server}"
