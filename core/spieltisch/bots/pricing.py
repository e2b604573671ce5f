"""What a game's methods cost, found without a clock.

A clock would make a bot play differently on each run. So one fixed random match is traced, and the
lines of Python that each method runs stand for its time.
"""

import math
import random
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from spieltisch.api.game import AnyGame
from spieltisch.bots.metering import MeteredGame, Prices

T = TypeVar("T")

MICROSECONDS_A_LINE = 0.055
_SEARCH_LINES = Prices(step=15, moves=15, evaluate=10, playout_move=3)
"""What the search itself does around each call."""
_STEPS = 60
_MOST_LINES = 400_000

_known: dict[object, Prices] = {}


def prices_for(game: AnyGame, state: Any) -> Prices:
    """Measured once for each game, options and seats. A game that needs puzzles is measured from `state`."""
    if game.wants():
        return _measure(game, state)
    key = type(game), game.options, game.seat_count
    if key not in _known:
        _known[key] = _measure(game, game.setup(_trial(game, 0).ctx))
    return _known[key]


def _trial(game: AnyGame, seed: int) -> MeteredGame:
    return MeteredGame(game, random.Random(seed), Prices(), 0, bool)


def _measure(game: AnyGame, start: Any) -> Prices:
    # The first match fills the tables that a game builds when they are first needed.
    _trace_match(_trial(game, 1), start)
    lines = _trace_match(_trial(game, 2), start)
    return Prices(*(_rounded(count + own) for count, own in zip(lines, _SEARCH_LINES, strict=True)))


def _rounded(lines: float) -> float:
    """To a power of √2, so that a few lines more or less, from a cache or a set's order, change nothing."""
    return float(2 ** (round(2 * math.log2(lines)) / 2) * MICROSECONDS_A_LINE)


def _trace_match(metered: MeteredGame, state: Any) -> list[float]:
    """The mean lines of each call, in the order of `Prices`."""
    lines = dict.fromkeys(Prices._fields, 0)

    def counted(call: Callable[..., T], *arguments: Any) -> T:
        def count(frame: FrameType, event: str, argument: object) -> Any:
            lines[call.__name__] += 1
            return count

        before = sys.gettrace()
        sys.settrace(count)
        try:
            return call(*arguments)
        finally:
            sys.settrace(before)

    steps, seat = 0, metered.mover(state, -1)
    while seat is not None and steps < _STEPS and sum(lines.values()) < _MOST_LINES:
        steps += 1
        counted(metered.evaluate, state, seat)
        counted(metered.moves, state, seat)
        if not (move := counted(metered.playout_move, state, seat)):
            break
        state, outcome = counted(metered.step, state, seat, move)
        seat = None if outcome else metered.mover(state, seat)
    return [count / max(steps, 1) for count in lines.values()]
