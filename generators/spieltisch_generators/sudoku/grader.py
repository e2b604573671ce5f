"""Solving as a person does: always by the easiest technique that helps."""

from spieltisch.compiling.jit import compiled
from spieltisch_generators.sudoku import chains, sums
from spieltisch_generators.sudoku.board import new_grounds, pencil, place_singles
from spieltisch_generators.sudoku.chains import BOTH, CELLS, LONGEST, UNITS
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.patterns import intersection, subset
from spieltisch_generators.sudoku.tables import BOX_TO_LINE, FISH, HIDDEN, LINE_TO_BOX, NAKED, LookupTables
from spieltisch_generators.sudoku.techniques import NAMES

HIDDEN_SINGLE, NAKED_SINGLE, CAGE_SUM, OUTIES, CAGE_POINTING, POINTING, XYZ_WING = map(
    NAMES.index,
    ("hidden_single", "naked_single", "cage_sum", "outies", "cage_pointing", "pointing", "xyz_wing"),
)
HARDEST = len(NAMES) - 1
STUCK = -1

_SUBSETS = {
    "naked_pair": (NAKED, 2),
    "hidden_pair": (HIDDEN, 2),
    "x_wing": (FISH, 2),
    "naked_triple": (NAKED, 3),
    "hidden_triple": (HIDDEN, 3),
    "swordfish": (FISH, 3),
    "naked_quad": (NAKED, 4),
    "hidden_quad": (HIDDEN, 4),
    "jellyfish": (FISH, 4),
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
def eliminate(t: LookupTables, board: Array, grounds: Array, hardest: int, sweep: bool) -> int:
    """Remove candidates by the easiest technique up to `hardest`. Gives it, or `STUCK`.

    It is one step, but with `sweep` the sums of all cages are taken at once.
    """
    for technique in range(CAGE_SUM if t.caged else POINTING, hardest + 1):
        kind, size = SUBSETS[technique]
        strong, weak, longest = CHAINS[technique]
        if size:
            helped = subset(t, board, grounds, kind, size)
        elif longest:
            helped = chains.chain(t, board, grounds, strong, weak, longest)
        elif technique == XYZ_WING:
            helped = chains.xyz_wing(t, board, grounds)
        elif technique >= POINTING:
            helped = intersection(t, board, grounds, BOX_TO_LINE if technique == POINTING else LINE_TO_BOX)
        elif CAGE_SUM < technique < CAGE_POINTING:
            helped = sums.rule_of_45(t, board, grounds, technique == OUTIES)
        else:
            helped = sums.cage_sum(t, board, grounds, technique == CAGE_POINTING, sweep)
        if helped:
            return technique
    return STUCK


def grade(t: LookupTables, givens: Array, hardest: int) -> int:
    """Solve a puzzle that has a solution. Gives a bit for each technique used, or `STUCK`."""
    return work(t, pencil(t, givens), hardest, t.cells)


@compiled
def work(t: LookupTables, board: Array, hardest: int, goal: int) -> int:
    """Grade what is left to do on a board, and leave it as far as it got.

    It stops once the cell `goal` is filled. The number of cells as the goal asks for all.
    """
    grounds = new_grounds()
    used = empty = 0
    for cell in range(t.cells):
        empty += board[cell] != 0
        if t.caged:
            t.tried[cell] = 0
    while empty and (goal == t.cells or board[goal]):
        technique, placed = HIDDEN_SINGLE, place_singles(t, board, t.cells, t.needs)
        if not placed:
            technique, placed = NAKED_SINGLE, place_singles(t, board, 0, t.cells)
        if not placed:
            technique = eliminate(t, board, grounds, hardest, True)
        if technique == STUCK:
            return STUCK
        used |= 1 << technique
        empty -= placed
    return used
