"""The proof that a solution is the only one. It shares no code with the search or the grader.

Setting CP-SAT up costs many times more than one proof. So puzzles with the same units share one empty grid,
on which each is a case: "its givens and cages hold, and some cell differs from its solution". All are proven
if no case can hold. Boolean `size * cell + digit` puts a digit, from 0, in a cell.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Protocol

import numpy as np

from spieltisch_generators.logic import Formula, Rule
from spieltisch_generators.sudoku.layout import DIGITS, Cage, Layout

LIMIT = 5.0
"""In deterministic seconds."""

_VALUES = np.full(256, -1)
_VALUES[list(DIGITS.encode())] = range(len(DIGITS))


class ClaimedPuzzle(Protocol):
    @property
    def layout(self) -> Layout: ...
    @property
    def givens(self) -> str: ...
    @property
    def solution(self) -> str: ...


def all_hold(claims: Sequence[ClaimedPuzzle]) -> bool:
    """Whether each solution, and no other grid, obeys its rules and givens. All have the same units."""
    layout = claims[0].layout.without_cages()
    size, cells = layout.size, layout.size**2
    givens, solutions = (
        _VALUES[np.frombuffer("".join(grids).encode(), np.uint8)].reshape(-1, cells)
        for grids in ([claim.givens for claim in claims], [claim.solution for claim in claims])
    )
    in_units = np.sort(solutions[:, [unit.cells for unit in layout.units]])
    if (in_units != np.arange(size)).any() or ((givens >= 0) & (givens != solutions)).any():
        return False
    if any(claim.layout.cages and claim.layout.clash(claim.solution) for claim in claims):
        return False

    formula = Formula(cells * size, _rules(layout))
    cases = formula.cases(len(claims))
    for case, claim, given, known in zip(
        cases, claims, givens >= 0, size * np.arange(cells) + solutions, strict=True
    ):
        fixed = known[given].tolist()
        for cage in claim.layout.cages:
            fixed += _add_cage(formula, case, size, cage)
        formula.exactly(len(fixed), fixed, only_if=case)
        formula.some((~known[~given]).tolist(), only_if=case)
    return not formula.can_hold(LIMIT * (size // 8 or 1) ** 3, use_sat_inprocessing=False)


@lru_cache(maxsize=8)
def _rules(layout: Layout) -> list[Rule]:
    size, digits = layout.size, range(layout.size)
    in_cells = [[size * cell + digit for digit in digits] for cell in range(size * size)]
    in_units = [[size * cell + digit for cell in unit.cells] for unit in layout.units for digit in digits]
    return [Rule(choices, 1) for choices in in_cells + in_units]


def _add_cage(formula: Formula, case: int, size: int, cage: Cage) -> list[int]:
    """The cage holds each digit of one set with its sum. Gives the literals of the digits that no set has."""
    sets = _sets(size, len(cage.cells), cage.sum)
    firsts = [size * cell for cell in cage.cells]
    possible = {digit for digits in sets for digit in digits}
    if len(firsts) == 2:
        # One cell tells the other, which takes no further Booleans.
        one, other = firsts
        formula.rules += [Rule([~case, ~(one + digit), other + cage.sum - 2 - digit]) for digit in possible]
    else:
        chosen = {formula.boolean(): digits for digits in sets}
        formula.exactly(1, [~case, *chosen])
        for digit in possible:
            lacking = [choice for choice, digits in chosen.items() if digit not in digits]
            formula.exactly(1, [first + digit for first in firsts] + lacking, only_if=case)
    return [~(first + digit) for first in firsts for digit in range(size) if digit not in possible]


@cache
def _sets(size: int, count: int, total: int) -> list[tuple[int, ...]]:
    return [digits for digits in combinations(range(size), count) if sum(digits) + count == total]
