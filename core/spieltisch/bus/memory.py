"""The bus of a server that is alone."""

import secrets
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from spieltisch.bus import Message, Subscriber, Watcher

K = TypeVar("K")
V = TypeVar("V")

Maps = dict[str, dict[str, Any]]


class MemoryBus:
    def __init__(self) -> None:
        self.name = secrets.token_hex(4)
        self._subscribers: dict[str, dict[Subscriber, None]] = {}
        self._maps: Maps = {}

    @property
    def others(self) -> Collection[str]:
        return ()

    @property
    def complete(self) -> bool:
        return True

    async def catch_up(self) -> None:
        """Nothing is ever under way."""

    def on_loss(self, listener: Callable[[str], None]) -> None:
        """Nothing is ever lost."""

    def publish(self, topic: str, message: Message) -> None:
        for subscriber in tuple(self._subscribers.get(topic, ())):
            subscriber(message)

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, {})[subscriber] = None

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        discard(self._subscribers, topic, subscriber)

    def put(self, name: str, key: str, value: Any) -> None:
        self._maps.setdefault(name, {})[key] = value

    def remove(self, name: str, key: str) -> None:
        discard(self._maps, name, key)

    def values(self, name: str, key: str) -> dict[str, Any]:
        return {self.name: self._maps[name][key]} if key in self._maps.get(name, ()) else {}

    def items(self, name: str) -> dict[str, Any]:
        return dict(self._maps.get(name, {}))

    def watch(self, prefix: str, watcher: Watcher) -> None:
        """Nobody else changes anything."""


def discard(maps: dict[str, dict[K, V]], name: str, key: K) -> None:
    if name in maps:
        maps[name].pop(key, None)
        if not maps[name]:
            del maps[name]
