"""The proof by CP-SAT that a solution is the only one. It shares no code with the search or the grader."""

from functools import cache

import numpy as np
from ortools.sat.python import cp_model

from .. import cpsat
from .grid import UNITS

LIMIT = 5.0
"""Deterministic seconds. A proof takes about a ten-thousandth of that."""

# Of the nine choices in a rule, exactly one holds. Choice `9 * cell + digit` puts a digit, from 0, in a cell.
_RULES = np.array(
    [[9 * cell + digit for digit in range(9)] for cell in range(81)]
    + [[9 * cell + digit for cell in unit] for unit in UNITS for digit in range(9)]
)


@cache
def _booleans(count: int) -> cp_model.CpModel:
    model = cp_model.CpModel()
    for _ in range(count):
        model.new_bool_var("")
    return model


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
    # The model is written as its protocol buffer: a Python object for each variable would triple the cost.
    model = cp_model.CpModel()
    model.proto.copy_from(_booleans(int(possible.sum())).proto)
    add, start = model.proto.constraints.add, 0
    for end in possible[rules].sum(axis=1).cumsum().tolist():
        add().exactly_one.literals.extend(literals[start:end])
        start = end
    add().bool_or.literals.extend((-1 - variable[known[empty]]).tolist())
    return cpsat.solve(model, LIMIT) is None
