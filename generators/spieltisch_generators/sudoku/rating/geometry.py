"""The classic grid as the rater's techniques see it.

A set of cells is two numbers, `low` and `high`, with a bit for each cell below `HALF` and from there on.
"""

import numpy as np

from spieltisch.compiling.bits import lowest
from spieltisch.compiling.jit import INT16, subroutine
from spieltisch_generators.sudoku.board import strike
from spieltisch_generators.sudoku.layout import CLASSIC
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables

HALF = 41
CANDIDATES = 16 * 81
FIRST_BOX = 18


def _halves(cells: set[int]) -> tuple[int, int]:
    high, low = divmod(sum(1 << cell for cell in cells), 1 << HALF)
    return low, high


_HOMES = [[n for n, unit in enumerate(CLASSIC.units) if cell in unit.cells] for cell in range(81)]
UNITS = np.array([unit.cells for unit in CLASSIC.units], INT16)
ALONE = np.array([_halves({cell}) for cell in range(81)])
PEERS = np.array([_halves(set(UNITS[homes].ravel().tolist()) - {cell}) for cell, homes in enumerate(_HOMES)])
NEEDS = np.array(
    [[cell, *(81 + 9 * unit + digit for unit in _HOMES[cell])] for cell in range(81) for digit in range(16)],
    INT16,
)
"""Each candidate's needs: of its cell, row, column and box."""


@subroutine
def seeing(unit: int, places: int) -> tuple[int, int]:
    """The cells that see all of these places in a unit."""
    low = high = -1
    while places:
        cell = UNITS[unit, lowest(places)]
        low, high = low & PEERS[cell, 0], high & PEERS[cell, 1]
        places &= places - 1
    return low, high


@subroutine
def strike_digit(t: LookupTables, board: Array, digit: int, low: int, high: int) -> bool:
    """Remove a digit from a set of cells. Whether any had it."""
    struck = False
    while low | high:
        if low:
            cell, low = lowest(low), low & low - 1
        else:
            cell, high = HALF + lowest(high), high & high - 1
        if board[cell] >> digit & 1:
            struck = strike(t, board, cell, 1 << digit)
    return struck
