"""The other servers: which are alive by the store, and which can be reached through the bus."""

from collections.abc import Callable, Collection

import trio

from spieltisch.bus import Bus
from spieltisch.server.cluster.messages import HandedOver, Lapsed, PipeItem
from spieltisch.server.cluster.pipes import TICK_SECONDS, Pipe, Pipes
from spieltisch.server.cluster.remote import Offering, Remote
from spieltisch.server.tables.visits import Visit


class Remotes:
    offering: Offering
    on_loss: Callable[[Collection[Visit], int], None]
    """It is given the stand-ins of a pipe that has broken, and for how many milliseconds it was silent."""
    on_delay: Callable[[Collection[Visit], int], None]
    """The same for one that is heard again after a short silence."""
    on_farewell: Callable[[], None]
    on_lapsed: Callable[[], None]

    def __init__(self, nursery: trio.Nursery, bus: Bus) -> None:
        self.pipes = Pipes(bus, self._receive, self._break_off, self.tell_change, self._note_delay)
        self.changed = trio.Event()
        """Is set and replaced when a server may have come within reach, or has lost its leases."""
        self._nursery = nursery
        self._bus = bus
        self._remotes: dict[Pipe, Remote] = {}
        self._alive: set[str] = set()

    @property
    def all_in_reach(self) -> bool:
        return all(self.pipes.to(server).usable for server in self._alive)

    def reach(self, server: str) -> Remote | None:
        return self._remote(pipe) if (pipe := self.pipes.to(server)).usable else None

    def _remote(self, pipe: Pipe) -> Remote:
        if pipe not in self._remotes:
            self._remotes[pipe] = Remote(self._nursery, self._bus, pipe, self.offering)
        return self._remotes[pipe]

    def note_alive(self, servers: Collection[str]) -> bool:
        """It tells whether any has gone."""
        gone, self._alive = self._alive.difference(servers), set(servers) - {self._bus.name}
        for pipe in map(self.pipes.to, gone):
            pipe.send(Lapsed())
            self.pipes.flush()
            self.pipes.break_off(pipe)
        self.pipes.forget_all_but(self._alive)
        if gone:
            self.tell_change()
        return bool(gone)

    def say_farewell(self) -> None:
        for server in self._alive.union(pipe.server for pipe in self._remotes):
            self.pipes.to(server).send(HandedOver())
        self.pipes.flush()

    def _receive(self, pipe: Pipe, item: PipeItem) -> None:
        if isinstance(item, HandedOver):
            self._alive.add(pipe.server)
            self.pipes.break_off(pipe)
            self.on_farewell()
        elif isinstance(item, Lapsed):
            self.on_lapsed()
        else:
            self._remote(pipe).receive(item)

    def _note_delay(self, pipe: Pipe) -> None:
        """One tick of silence is usual."""
        if remote := self._remotes.get(pipe):
            self.on_delay(remote.crossing.stand_ins.values(), (pipe.silent_ticks - 1) * TICK_SECONDS * 1000)

    def _break_off(self, pipe: Pipe) -> None:
        remote = self._remotes.pop(pipe, None)
        self.on_loss(
            remote.crossing.stand_ins.values() if remote else (), pipe.silent_ticks * TICK_SECONDS * 1000
        )
        if remote:
            remote.break_off()

    def tell_change(self) -> None:
        self.changed.set()
        self.changed = trio.Event()
