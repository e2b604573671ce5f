"""The proof that a solution is the only one. It shares no code with the search or the grader."""

from itertools import pairwise

import numpy as np

from spieltisch_generators.logic import Formula, Rule
from spieltisch_generators.sudoku.grid import UNITS

LIMIT = 5.0
"""In deterministic seconds."""

# Of the nine choices in a rule, exactly one holds. Choice `9 * cell + digit` puts a digit, from 0, in a cell.
_RULES = np.array(
    [[9 * cell + digit for digit in range(9)] for cell in range(81)]
    + [[9 * cell + digit for cell in unit] for unit in UNITS for digit in range(9)]
)


def is_unique(givens: str, solution: str) -> bool:
    """Whether the givens allow nothing but `solution`, which must be a valid grid that agrees with them."""
    known = 9 * np.arange(81) + np.frombuffer(solution.encode(), np.uint8) - ord("1")
    empty = np.frombuffer(givens.encode(), np.uint8) == ord(".")
    given = np.zeros(729, bool)
    given[known[~empty]] = True
    met = given[_RULES].any(axis=1)
    possible = np.ones(729, bool)
    possible[_RULES[met]] = False
    variable = possible.cumsum() - 1

    rules = _RULES[~met]
    literals = variable[rules[possible[rules]]].tolist()
    ends = possible[rules].sum(axis=1).cumsum().tolist()
    formula = Formula(int(possible.sum()), [Rule(literals[a:b], 1) for a, b in pairwise([0, *ends])])
    formula.some((~variable[known[empty]]).tolist())
    return not formula.can_hold(LIMIT, use_sat_inprocessing=False)
