"""Limits of rate and of number."""

import math
from collections import Counter
from collections.abc import Hashable

import trio


class Allowance:
    """For each key, `burst` uses at once, and then one more every `seconds`."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._burst = burst
        self._seconds = seconds
        self._full_at: dict[Hashable, float] = {}

    def take(self, key: Hashable) -> bool:
        now = trio.current_time()
        full_at = max(self._full_at.get(key, now), now) + self._seconds
        if full_at - now > (self._burst + 1e-6) * self._seconds:
            return False
        self._full_at[key] = full_at
        return True

    def give_back(self, key: Hashable) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._seconds

    def tidy(self) -> None:
        now = trio.current_time()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}


class Pace:
    """An allowance for one key, cheap enough to ask for every message."""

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
    """How many of a thing each key holds at once."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: Counter[str] = Counter()

    def take(self, key: str) -> bool:
        if self._held[key] >= self._most:
            return False
        self._held[key] += 1
        return True

    def give_back(self, key: str) -> None:
        self._held[key] -= 1
        if not self._held[key]:
            del self._held[key]
