"""Limits of rate and of number. Each server decides by itself, from what it has heard of the others."""

import math
from abc import ABC, abstractmethod

import trio

from spieltisch.bus import Bus, Message, Used


class _SharedLimit(ABC):
    _bus: Bus

    @abstractmethod
    def take(self, key: str) -> bool:
        """Servers that are asked in the same instant can each say yes."""

    @abstractmethod
    def give_back(self, key: str) -> None: ...

    @abstractmethod
    def _is_overdrawn(self, key: str) -> bool: ...

    async def claim(self, key: str) -> bool:
        """As `take`, but it waits to hear the others. Of two that take at once, one at least sees both."""
        if not self.take(key):
            return False
        with trio.CancelScope(shield=True):
            await self._bus.catch_up()
        if overdrawn := self._is_overdrawn(key):
            self.give_back(key)
        return not overdrawn


class Allowance(_SharedLimit):
    """For each key, `burst` uses at once, and then one more every `seconds`, on all servers together.

    What was taken beyond that is made up for by a longer wait.
    """

    def __init__(self, bus: Bus, name: str, burst: int, seconds: float) -> None:
        self._bus = bus
        self._topic = f"allowance {name}"
        self._burst = burst
        self._seconds = seconds
        self._full_at: dict[str, float] = {}
        bus.subscribe(self._topic, self._count)

    def take(self, key: object) -> bool:
        if self._is_overdrawn(str(key), after=1):
            return False
        self._bus.publish(self._topic, Used(str(key), 1))
        return True

    def give_back(self, key: object) -> None:
        self._bus.publish(self._topic, Used(str(key), -1))

    def _is_overdrawn(self, key: str, after: int = 0) -> bool:
        now = trio.current_time()
        return self._full_at.get(key, now) - now > (self._burst - after + 1e-6) * self._seconds

    def _count(self, used: Message) -> None:
        assert isinstance(used, Used)
        now = trio.current_time()
        self._full_at[used.key] = max(self._full_at.get(used.key, now), now) + used.count * self._seconds

    def tidy(self) -> None:
        now = trio.current_time()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}


class RateLimit:
    """An allowance for one connection, cheap enough to ask for every message."""

    __slots__ = ("_ahead", "_full_at", "_now", "_seconds")

    def __init__(self, burst: int, seconds: float) -> None:
        self._seconds = seconds
        self._ahead = (burst - 1 + 1e-3) * seconds
        self._full_at = -math.inf
        self._now = trio.lowlevel.current_clock().current_time

    def take(self) -> bool:
        now, full_at = self._now(), self._full_at
        if full_at - now > self._ahead:
            return False
        self._full_at = (full_at if full_at > now else now) + self._seconds
        return True


class Quota(_SharedLimit):
    """How many of a thing each key holds at once, on all servers together."""

    def __init__(self, bus: Bus, name: str, most: int) -> None:
        self._bus = bus
        self._map = f"quota {name}"
        self._most = most

    def take(self, key: str) -> bool:
        held = self._bus.values(self._map, key)
        if sum(held.values()) >= self._most:
            return False
        self._bus.put(self._map, key, held.get(self._bus.name, 0) + 1)
        return True

    def give_back(self, key: str) -> None:
        if left := self._bus.values(self._map, key)[self._bus.name] - 1:
            self._bus.put(self._map, key, left)
        else:
            self._bus.remove(self._map, key)

    def _is_overdrawn(self, key: str) -> bool:
        return sum(self._bus.values(self._map, key).values()) > self._most
