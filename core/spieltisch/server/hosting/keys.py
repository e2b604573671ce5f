"""The keys of a real-time match, between one tick and the next."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class _Grip(NamedTuple):
    seat: int
    keys: tuple[str, ...]
    until: float


class Keys:
    """What each connection holds down. It reads no clock: `now` and `until` are in the caller's time."""

    def __init__(self, seats: int) -> None:
        self._grips: dict[Hashable, _Grip] = {}
        self._down: list[list[str]] = [[] for _ in range(seats)]
        """By seat, in the order of pressing: all that was down at some moment since the last tick."""
        self._tapped: list[set[str]] = [set() for _ in range(seats)]

    def hold(self, holder: Hashable, seat: int, keys: Sequence[str], until: float = math.inf) -> None:
        before = self._grips[holder].keys if holder in self._grips else ()
        self._grips[holder] = _Grip(seat, tuple(keys), until)
        for key in keys:
            if key not in before or key not in self._down[seat]:
                self.tap(seat, key)

    def tap(self, seat: int, key: str) -> None:
        self._down[seat] = [*(other for other in self._down[seat] if other != key), key]
        self._tapped[seat].add(key)

    def release(self, holder: Hashable) -> None:
        self._grips.pop(holder, None)

    def has_lapsed(self, holder: Hashable, now: float) -> bool:
        return holder in self._grips and self._grips[holder].until <= now

    def take(self, seat: int, now: float) -> list[str]:
        """The seat's keys for one tick: those that are held, and those that were tapped since the last."""
        grips = (grip for grip in self._grips.values() if grip.seat == seat and grip.until > now)
        due = self._tapped[seat].union(*(grip.keys for grip in grips))
        self._tapped[seat].clear()
        self._down[seat] = [key for key in self._down[seat] if key in due]
        return list(self._down[seat])
