"""Pencil marks, seen as 324 needs.

A candidate is `9 * cell + digit`, with digits from 0. A need is met by exactly one of nine candidates: need
`cell` says that the cell holds a digit, and need `81 + 9 * unit + digit` that the unit holds the digit. A
board has for each need the mask of its candidates that are left, or 0 once it is met. Seen so, naked
subsets, hidden subsets and fish are one technique, and so are all chains.
"""

import numpy as np

from spieltisch_generators.compiling import INT16, compiled
from spieltisch_generators.sudoku.grid import UNITS
from spieltisch_generators.sudoku.native import LOWEST, Array

NEEDS = 324
MEMBERS = np.array(
    [[9 * cell + digit for digit in range(9)] for cell in range(81)]
    + [[9 * cell + digit for cell in unit] for unit in UNITS for digit in range(9)],
    INT16,
)
"""Each need's candidates."""

_places = np.argsort(MEMBERS, axis=None, kind="stable").reshape(729, 4)
HOMES = (_places // 9).astype(INT16)
"""Each candidate's needs: of its cell, row, column and box."""
BITS = (1 << _places % 9).astype(INT16)
"""Each candidate's bit in those needs."""


@compiled
def pencil(grid: Array) -> Array:
    """The board with every candidate that the grid's digits leave."""
    held = np.zeros(27, INT16)
    for cell in range(81):
        if grid[cell]:
            for home in range(1, 4):
                held[HOMES[9 * cell, home] // 9 - 9] |= 1 << grid[cell] - 1
    board = np.zeros(NEEDS, INT16)
    for cell in range(81):
        digits = 0 if grid[cell] else 511
        for home in range(1, 4):
            digits &= ~held[HOMES[9 * cell, home] // 9 - 9]
        while digits:
            candidate = 9 * cell + LOWEST[digits]
            digits &= digits - 1
            for home in range(4):
                board[HOMES[candidate, home]] |= BITS[candidate, home]
    return board


@compiled
def strike(board: Array, need: int, mask: int) -> bool:
    """Remove those candidates of a need that are in `mask`. Whether there were any."""
    left = board[need] & mask
    if not left:
        return False
    while left:
        candidate = MEMBERS[need, LOWEST[left]]
        left &= left - 1
        for home in range(4):
            board[HOMES[candidate, home]] &= ~BITS[candidate, home]
    return True


@compiled
def place(board: Array, candidate: int) -> None:
    for home in range(4):
        strike(board, HOMES[candidate, home], 511)


@compiled
def clash(one: int, other: int) -> bool:
    """Whether two candidates exclude each other."""
    shared = False
    for home in range(4):
        shared |= HOMES[one, home] == HOMES[other, home]
    return shared and one != other


@compiled
def new_grounds() -> Array:
    """Room for why a step holds: rows of a need and the mask that it is confined to, ended by need -1."""
    return np.full((16, 2), -1, INT16)


@compiled
def note(grounds: Array, row: int, need: int, mask: int) -> None:
    grounds[row, 0] = need
    grounds[row, 1] = mask
    grounds[row + 1, 0] = -1
