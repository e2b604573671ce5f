"""Caches that share one budget of memory, however many games are installed and however long they run."""

import gc
import sys
from collections.abc import Callable
from functools import cache, wraps
from types import ModuleType
from typing import Any, ParamSpec, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

__all__ = ["cached"]

P = ParamSpec("P")
T = TypeVar("T")

BUDGET_BYTES = 8 * 2**20
_ALL_WEIGHED, _WEIGHED_ONE_IN = 8, 61


class _Budget:
    """When it is spent, all caches start afresh. Keeping an order of use would slow every hit down."""

    def __init__(self) -> None:
        self.spent = 0.0
        self.clearers: list[Callable[[], None]] = []

    def spend(self, size: float) -> None:
        if self.spent + size > BUDGET_BYTES:
            self.spent = 0
            for clear in self.clearers:
                clear()
        self.spent += size


_budget = _Budget()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """As `functools.cache`, but a result may be forgotten at any time, and is then made again."""
    misses = weighings = 0
    mean_size = 0.0
    previous: object = None

    @cache
    @wraps(function)
    def remember(*args: Any, **kwargs: Any) -> T:
        nonlocal misses, weighings, mean_size, previous
        result = function(*args, **kwargs)
        entry = args, kwargs or None, result
        # Weighing costs more than most of these functions, so it is done for a sample.
        if previous and (misses < _ALL_WEIGHED or misses % _WEIGHED_ONE_IN == 0):
            # What an entry shares with the one before it, such as a board's geometry, is no cost of its own.
            seen: set[int] = set()
            _bytes_of(previous, seen)
            weighings += 1
            mean_size += (_bytes_of(entry, seen) - mean_size) / weighings
        misses, previous = misses + 1, entry
        _budget.spend(mean_size)
        return result

    _budget.clearers.append(remember.cache_clear)
    return cast("Callable[P, T]", remember)


def _bytes_of(value: object, seen: set[int]) -> int:
    """Of all the data that it leads to, apart from what was `seen` before."""
    size, waiting = 0, [value]
    while waiting:
        part = waiting.pop()
        if id(part) not in seen and not callable(part) and not isinstance(part, ModuleType):
            seen.add(id(part))
            size += sys.getsizeof(part, 0)
            waiting += astuple(part) if isinstance(part, Struct) else gc.get_referents(part)
    return size
