"""Two ways to make the parts of a scene less often, neither of which lets memory grow with play."""

import gc
import sys
from collections.abc import Callable, Hashable
from functools import cache, wraps
from types import ModuleType
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import astuple

from spieltisch.api.game import AnyGame

__all__ = ["LatestParts", "cached", "latest_parts"]

P = ParamSpec("P")
T = TypeVar("T")

BUDGET_BYTES = 8 * 2**20
_ALL_WEIGHED, _WEIGHED_ONE_IN = 8, 61


class _Budget:
    """When it is spent, the cache that holds most starts afresh. An order of use would slow every hit down.

    So the small caches, which hold what every scene needs, keep their entries.
    """

    def __init__(self) -> None:
        self.spent = 0.0
        self._held: dict[Callable[[], None], float] = {}
        """By the function that clears a cache."""

    def spend(self, clear: Callable[[], None], size: float) -> None:
        while self._held and self.spent + size > BUDGET_BYTES:
            clear_largest = max(self._held, key=self._held.__getitem__)
            self.spent -= self._held.pop(clear_largest)
            clear_largest()
        self._held[clear] = self._held.get(clear, 0) + size
        self.spent += size


_budget = _Budget()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """As `functools.cache`, but all such caches share one budget, so a result may have to be made again."""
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
        _budget.spend(remember.cache_clear, mean_size)
        return result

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


_Made = tuple[tuple[Any, ...], Any]
"""A part's sources, and the part."""


class LatestParts:
    """Parts of one match's latest scenes. A move leaves most of a table as it was."""

    __slots__ = ("_before", "_latest")

    def __init__(self) -> None:
        self._latest: dict[Hashable, _Made] = {}
        self._before: dict[Hashable, _Made | None] = {}
        """A step and the state after it are drawn in turns, for one viewer after another."""

    def made(self, name: Hashable, make: Callable[..., T], *sources: Any) -> T:
        """`make(*sources)`, or one of the last two parts of that name if it came from equal sources.

        `make` must use nothing else of a view, as the part may go to another viewer.
        """
        latest = self._latest.get(name)
        if latest is None or latest[0] != sources:
            before, self._before[name] = self._before.get(name), latest
            latest = self._latest[name] = (
                before if before and before[0] == sources else (sources, make(*sources))
            )
        return latest[1]


_of_matches: WeakKeyDictionary[AnyGame, LatestParts] = WeakKeyDictionary()


def latest_parts(game: AnyGame) -> LatestParts:
    """Each match has its own instance of its game. They go with that, so the game must not be a source."""
    return _of_matches.get(game) or _of_matches.setdefault(game, LatestParts())
