"""Rating a puzzle: always take the easiest step, and remember the hardest that was needed."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch_generators.sudoku.board import pencil
from spieltisch_generators.sudoku.layout import CLASSIC
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.rating import basics, ladder
from spieltisch_generators.sudoku.rating.levels import LEAST
from spieltisch_generators.sudoku.rating.scale import HIGHEST, RatedStep
from spieltisch_generators.sudoku.tables import LookupTables, tables_of


class Rating(NamedTuple):
    tenths: int
    techniques: frozenset[str]
    at_least: bool = False
    """No step up to the ceiling was found, so the puzzle is left unfinished."""


def rate(givens: Array, ceiling: int = HIGHEST) -> Rating:
    """Rate a classic 9×9 that has one solution. Techniques that begin above `ceiling` are not tried."""
    t, grounds = tables_of(CLASSIC), ladder.new_grounds()
    board = pencil(t, givens)
    used = basics.settle(t, board, grounds, 0)
    if used & basics.SOLVED:
        return _of_basics(used)
    climb = _Climb(t, board, grounds, ceiling)
    while not used & basics.SOLVED and climb.step():
        used = basics.settle(t, board, grounds, used)
    simple, is_stuck = _of_basics(used), not used & basics.SOLVED
    tenths = max(simple.tenths, climb.hardest, min(LEAST["trial"], ceiling + 1) if is_stuck else 0)
    return Rating(tenths, simple.techniques | climb.techniques, is_stuck)


@lru_cache(maxsize=4096)
def _of_basics(used: int) -> Rating:
    steps = [step for bit, step in enumerate(basics.STEPS) if used >> bit & 1]
    return Rating(
        max((step.rating for step in steps), default=0), frozenset(step.technique for step in steps)
    )


class _Climb:
    """The steps that are taken where the basics are stuck."""

    def __init__(self, t: LookupTables, board: Array, grounds: Array, ceiling: int) -> None:
        self._t, self._board, self._grounds, self._ceiling = t, board, grounds, ceiling
        self._latest: ladder.Chains | ladder.Nets | None = None
        self.hardest = 0
        self.techniques: set[str] = set()

    def step(self) -> bool:
        t, board = self._t, self._board
        # What is no harder than a step before cannot change the rating, so the easier searches can be spared.
        if self._latest and self._latest.sweep(t, board, self.hardest, self.hardest):
            return True
        for pattern in ladder.PATTERNS:
            if pattern.least <= self._ceiling and (step := pattern.apply(t, board, self._grounds)):
                return self._take(step)
        for search in (*ladder.CHAINS, *ladder.NETS):
            if search.least <= self._ceiling and (rating := search.sweep(t, board, self.hardest, HIGHEST)):
                self._latest = search
                return self._take(RatedStep(search.technique, rating))
        return False

    def _take(self, step: RatedStep) -> bool:
        self.hardest = max(self.hardest, step.rating)
        self.techniques.add(step.technique)
        return self.hardest <= self._ceiling
