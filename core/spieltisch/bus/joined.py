"""The bus of a server among others.

The wire between them keeps nothing. Each server holds a copy of every other's share of the maps, so a read
never waits, and the share of one that has fallen silent is simply dropped.
"""

import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from typing import Any, Protocol

import msgspec
import trio
from msgspec import Struct

from spieltisch.bus import Message, Subscriber, Watcher
from spieltisch.bus.memory import Maps, MemoryBus, discard

log = logging.getLogger(__name__)

BEAT_SECONDS = 1
SILENT_BEATS = 10
"""Beats are counted and not timed, so a server that was frozen does not take all others for dead."""
SETTLING_BEATS = 3
"""After the wire has come up, all who are alive have found it again by then."""

_ALL = "bus"


class Wire(Protocol):
    """Carries bytes to all who listen on a topic, the sender too. It loses them only while it is down."""

    @property
    def up(self) -> bool: ...

    async def run(
        self,
        on_up: Callable[[], None],
        on_data: Callable[[str, bytes], None],
        *,
        task_status: trio.TaskStatus[None],
    ) -> None:
        """It has started after its first try. Each time that it comes up, it listens on no topic."""

    def listen(self, topic: str) -> None: ...

    def ignore(self, topic: str) -> None: ...

    def send(self, topic: str, data: bytes) -> None: ...

    async def round_trip(self) -> None:
        """Until all that was asked of it is done, or it is down."""


class _Note(Struct, array_like=True, tag=True):
    """What the buses tell each other."""


class _Beat(_Note):
    pass


class _Farewell(_Note):
    pass


class _Change(_Note):
    name: str
    key: str
    value: Any = None


class _Share(_Note):
    maps: Maps
    after_loss: bool
    wants_reply: bool


_encode = msgspec.msgpack.Encoder().encode
_decode_message = msgspec.msgpack.Decoder(Message).decode
_decode_note = msgspec.msgpack.Decoder(_Beat | _Farewell | _Change | _Share).decode


class JoinedBus(MemoryBus):
    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self._wire = wire
        self._signature = self.name.encode()
        self._own_topic = _topic_of(self.name)
        self._shares: dict[str, Maps] = {}
        self._silent: dict[str, int] = {}
        self._beats_up = 0
        self._started = False
        self._watchers: list[tuple[str, Watcher]] = []
        self._loss_listeners: list[Callable[[str], None]] = []

    @property
    def others(self) -> Collection[str]:
        return self._shares.keys()

    @property
    def complete(self) -> bool:
        return self._wire.up and self._beats_up >= SETTLING_BEATS

    async def catch_up(self) -> None:
        await self._wire.round_trip()

    def on_loss(self, listener: Callable[[str], None]) -> None:
        self._loss_listeners.append(listener)

    def publish(self, topic: str, message: Message) -> None:
        # First, so that the others get it before whatever a subscriber here publishes in answer.
        self._send(topic, message)
        super().publish(topic, message)

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        if topic not in self._subscribers:
            self._wire.listen(topic)
        super().subscribe(topic, subscriber)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        if self._subscribers.get(topic, {}).keys() == {subscriber}:
            self._wire.ignore(topic)
        super().unsubscribe(topic, subscriber)

    def put(self, name: str, key: str, value: Any) -> None:
        if self._maps.get(name, {}).get(key) != value:
            self._send(_ALL, _Change(name, key, value))
            super().put(name, key, value)

    def remove(self, name: str, key: str) -> None:
        if key in self._maps.get(name, ()):
            self._send(_ALL, _Change(name, key))
            super().remove(name, key)

    def values(self, name: str, key: str) -> dict[str, Any]:
        theirs = {
            server: maps[name][key] for server, maps in self._shares.items() if key in maps.get(name, ())
        }
        return super().values(name, key) | theirs

    def items(self, name: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for maps in (*self._shares.values(), self._maps):
            found.update(maps.get(name, ()))
        return found

    def watch(self, prefix: str, watcher: Watcher) -> None:
        self._watchers.append((prefix, watcher))

    async def run(self, task_status: trio.TaskStatus[None]) -> None:
        async with trio.open_nursery() as nursery:
            await nursery.start(self._wire.run, self._announce, self._receive)
            self._started = True
            task_status.started()
            while True:
                await trio.sleep(BEAT_SECONDS)
                self._beat()

    async def leave(self) -> None:
        self._send(_ALL, _Farewell())
        await self.catch_up()

    def _send(self, topic: str, message: Message | _Note) -> None:
        self._wire.send(topic, self._signature + _encode(message))

    def _announce(self) -> None:
        self._beats_up = 0
        for topic in (_ALL, self._own_topic, *self._subscribers):
            self._wire.listen(topic)
        self._send(_ALL, _Share(self._maps, after_loss=self._started, wants_reply=True))
        for server in list(self._shares):
            self._tell_loss(server)

    def _beat(self) -> None:
        self._beats_up += 1
        self._send(_ALL, _Beat())
        for server in list(self._silent):
            self._silent[server] += 1
            if self._silent[server] > SILENT_BEATS:
                log.warning("a server has fallen silent", extra={"server": server})
                self._drop(server)
                self._tell_loss(server)

    def _receive(self, topic: str, data: bytes) -> None:
        sender, body = data[: len(self._signature)], data[len(self._signature) :]
        if sender == self._signature:
            return
        try:
            if topic in (_ALL, self._own_topic):
                self._hear(sender.decode(), _decode_note(body))
            else:
                message = _decode_message(body)
                for subscriber in tuple(self._subscribers.get(topic, ())):
                    _call(subscriber, message)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("a message on the bus is not understood: %s", error)

    def _hear(self, server: str, note: _Note) -> None:
        known = server in self._shares
        match note:
            case _Change(name, key, value) if known:
                if value is None:
                    discard(self._shares[server], name, key)
                else:
                    self._shares[server].setdefault(name, {})[key] = value
                self._tell_change(name, key)
            case _Beat() if known:
                self._silent[server] = 0
            case _Beat() if self.complete:
                # It was taken for dead, and has no cause to announce itself.
                self._send(_topic_of(server), _Share(self._maps, after_loss=True, wants_reply=True))
            case _Share(maps, after_loss, wants_reply):
                if wants_reply:
                    self._send(_topic_of(server), _Share(self._maps, after_loss, wants_reply=False))
                before, self._shares[server], self._silent[server] = self._shares.get(server, {}), maps, 0
                self._tell_changes(before, maps)
                if after_loss:
                    self._tell_loss(server)
            case _Farewell() if known:
                self._drop(server)

    def _drop(self, server: str) -> None:
        del self._silent[server]
        self._tell_changes(self._shares.pop(server), {})

    def _tell_changes(self, before: Maps, after: Maps) -> None:
        for name in before.keys() | after.keys():
            for key in {key for key, _ in before.get(name, {}).items() ^ after.get(name, {}).items()}:
                self._tell_change(name, key)

    def _tell_change(self, name: str, key: str) -> None:
        for prefix, watcher in self._watchers:
            if name.startswith(prefix):
                _call(watcher, name, key)

    def _tell_loss(self, server: str) -> None:
        for listener in self._loss_listeners:
            _call(listener, server)


def _topic_of(server: str) -> str:
    return f"{_ALL} {server}"


def _call(listener: Callable[..., None], *arguments: object) -> None:
    """A part's fault must not end the bus, and the server with it."""
    try:
        listener(*arguments)
    except Exception:
        log.exception("something from the bus could not be dealt with")


@asynccontextmanager
async def join(wire: Wire) -> AsyncIterator[JoinedBus]:
    bus = JoinedBus(wire)

    async def run(task_status: trio.TaskStatus[None]) -> None:
        with running:
            await bus.run(task_status)

    # The bus outlasts the cancelled parts of a server, which have last words for the others.
    running = trio.CancelScope(shield=True)
    async with trio.open_nursery() as nursery:
        await nursery.start(run)
        try:
            yield bus
        finally:
            with trio.CancelScope(shield=True):
                await bus.leave()
            running.cancel()
