"""The bus of a server that is alone."""

from typing import TypeVar

from spieltisch.bus import Message, Subscriber

K = TypeVar("K")
V = TypeVar("V")


class MemoryBus:
    def __init__(self) -> None:
        self._subscribers: dict[str, dict[Subscriber, None]] = {}
        self._maps: dict[str, dict[str, str]] = {}

    def publish(self, topic: str, message: Message) -> None:
        for subscriber in tuple(self._subscribers.get(topic, ())):
            subscriber(message)

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, {})[subscriber] = None

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        _discard(self._subscribers, topic, subscriber)

    def put(self, name: str, key: str, value: str) -> None:
        self._maps.setdefault(name, {})[key] = value

    def remove(self, name: str, key: str) -> None:
        _discard(self._maps, name, key)

    async def get(self, name: str, key: str) -> str | None:
        return self._maps.get(name, {}).get(key)

    async def items(self, name: str) -> dict[str, str]:
        return dict(self._maps.get(name, {}))


def _discard(maps: dict[str, dict[K, V]], name: str, key: K) -> None:
    if name in maps:
        maps[name].pop(key, None)
        if not maps[name]:
            del maps[name]
