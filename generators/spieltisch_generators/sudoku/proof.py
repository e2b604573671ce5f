"""The proof by CP-SAT that a solution is the only one. It shares no code with the search or the grader."""

from itertools import pairwise

import numpy as np
from ortools.sat.python import cp_model

from spieltisch_generators.sudoku.grid import UNITS

from .. import cpsat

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
    # The model is written as text, because building it call by call costs more than solving it.
    parts = ["variables{domain:[0,1]}" * int(possible.sum())]
    parts += [f"constraints{{exactly_one{{literals:{literals[a:b]}}}}}" for a, b in pairwise([0, *ends])]
    parts += [f"constraints{{bool_or{{literals:{(-1 - variable[known[empty]]).tolist()}}}}}"]
    model = cp_model.CpModel()
    if not model.proto.parse_text_format("".join(parts)):
        raise ValueError("CP-SAT cannot read the model")
    return cpsat.solve(model, LIMIT, use_sat_inprocessing=False) is None
