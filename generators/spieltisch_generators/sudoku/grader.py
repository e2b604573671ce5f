"""Solving as a person does: always by the easiest technique that helps."""

from spieltisch_generators.compiling import compiled
from spieltisch_generators.sudoku import chains
from spieltisch_generators.sudoku.board import MEMBERS, NEEDS, new_grounds, pencil, place
from spieltisch_generators.sudoku.chains import BOTH, CELLS, LONGEST, UNITS
from spieltisch_generators.sudoku.native import COUNT, LOWEST, Array
from spieltisch_generators.sudoku.patterns import (
    BOX_TO_LINE,
    FISH,
    HIDDEN,
    LINE_TO_BOX,
    NAKED,
    intersection,
    subset,
)
from spieltisch_generators.sudoku.techniques import NAMES

HIDDEN_SINGLE, NAKED_SINGLE = NAMES.index("hidden_single"), NAMES.index("naked_single")
POINTING, XYZ_WING = NAMES.index("pointing"), NAMES.index("xyz_wing")
HARDEST = len(NAMES) - 1
STUCK = -1

_SUBSETS = {
    "naked_pair": (0, 2),
    "hidden_pair": (1, 2),
    "x_wing": (2, 2),
    "naked_triple": (0, 3),
    "hidden_triple": (1, 3),
    "swordfish": (2, 3),
    "naked_quad": (0, 4),
    "hidden_quad": (1, 4),
    "jellyfish": (2, 4),
}
_CHAINS = {
    "xy_wing": (CELLS, UNITS, 3),
    "x_chain": (UNITS, UNITS, LONGEST),
    "xy_chain": (CELLS, UNITS, LONGEST),
    "alternating_chain": (BOTH, BOTH, LONGEST),
}
SUBSETS = tuple(_SUBSETS.get(name, (0, 0)) for name in NAMES)
"""By technique: naked, hidden or fish, and the size."""
CHAINS = tuple(_CHAINS.get(name, (0, 0, 0)) for name in NAMES)
"""By technique: the strong links, the weak links, and the greatest length."""


@compiled
def eliminate(board: Array, grounds: Array, hardest: int) -> int:
    """Remove candidates by one step of the easiest technique up to `hardest`. Gives it, or `STUCK`."""
    for technique in range(POINTING, hardest + 1):
        kind, size = SUBSETS[technique]
        strong, weak, longest = CHAINS[technique]
        if size:
            helped = subset(board, grounds, (NAKED, HIDDEN, FISH)[kind], size)
        elif longest:
            helped = chains.chain(board, grounds, strong, weak, longest)
        elif technique == XYZ_WING:
            helped = chains.xyz_wing(board, grounds)
        else:
            helped = intersection(board, grounds, BOX_TO_LINE if technique == POINTING else LINE_TO_BOX)
        if helped:
            return technique
    return STUCK


@compiled
def _place_singles(board: Array, first: int, end: int) -> int:
    placed = 0
    for need in range(first, end):
        if COUNT[board[need]] == 1:
            place(board, MEMBERS[need, LOWEST[board[need]]])
            placed += 1
    return placed


@compiled
def grade(givens: Array, hardest: int) -> int:
    """Solve a puzzle that has a solution. Gives a bit for each technique used, or `STUCK`."""
    return work(pencil(givens), hardest)


@compiled
def work(board: Array, hardest: int) -> int:
    """Grade what is left to do on a board, and leave it as far as it got."""
    grounds = new_grounds()
    used = empty = 0
    for cell in range(81):
        empty += board[cell] != 0
    while empty:
        technique, placed = HIDDEN_SINGLE, _place_singles(board, 81, NEEDS)
        if not placed:
            technique, placed = NAKED_SINGLE, _place_singles(board, 0, 81)
        if not placed:
            technique = eliminate(board, grounds, hardest)
        if technique == STUCK:
            return STUCK
        used |= 1 << technique
        empty -= placed
    return used
