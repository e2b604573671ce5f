"""Limits of rate and of number. Each server decides by itself, from what it has heard of the others."""

import math

import trio

from spieltisch.bus import Bus, Message, Used


class Allowance:
    """For each key, `burst` uses at once, and then one more every `seconds`, on all servers together."""

    def __init__(self, bus: Bus, name: str, burst: int, seconds: float) -> None:
        self._bus = bus
        self._topic = f"allowance {name}"
        self._burst = burst
        self._seconds = seconds
        self._full_at: dict[str, float] = {}
        bus.subscribe(self._topic, self._count)

    def take(self, key: object) -> bool:
        now = trio.current_time()
        if self._full_at.get(str(key), now) - now > (self._burst - 1 + 1e-6) * self._seconds:
            return False
        self._bus.publish(self._topic, Used(str(key), 1))
        return True

    def give_back(self, key: object) -> None:
        self._bus.publish(self._topic, Used(str(key), -1))

    def _count(self, used: Message) -> None:
        assert isinstance(used, Used)
        now = trio.current_time()
        self._full_at[used.key] = max(self._full_at.get(used.key, now), now) + used.count * self._seconds

    def tidy(self) -> None:
        now = trio.current_time()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}


class Pace:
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


class Quota:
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
