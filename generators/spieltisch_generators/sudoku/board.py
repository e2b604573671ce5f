"""Pencil marks. A board has for each need the mask of its candidates that are left, or 0 once it is met.

After the needs it holds each cell's digit, counted from 1, or 0 while the cell is empty.
"""

import numpy as np

from spieltisch.compiling.bits import lowest
from spieltisch.compiling.jit import compiled
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables

ANY = -1
"""The mask that confines a need to nothing less than it has."""


@compiled
def pencil(t: LookupTables, grid: Array) -> Array:
    """The board with every candidate that the grid's digits leave in their units."""
    board = np.zeros(t.needs + t.cells, np.int64)
    held = np.zeros(t.needs, np.int64)
    for cell in range(t.cells):
        if grid[cell]:
            board[t.needs + cell] = grid[cell]
            for i in range(t.degree[cell]):
                held[t.homes[cell, i]] |= 1 << grid[cell] - 1
    for cell in range(t.cells):
        if grid[cell]:
            continue
        digits = (1 << t.size) - 1
        for i in range(t.degree[cell]):
            digits &= ~held[t.homes[cell, i]]
        board[cell] = digits
        while digits:
            for i in range(t.degree[cell]):
                board[t.homes[cell, i] + lowest(digits)] |= t.bits[cell, i]
            digits &= digits - 1
    return board


@compiled
def strike(t: LookupTables, board: Array, need: int, mask: int) -> bool:
    """Remove those candidates of a need that are in `mask`. Whether there were any."""
    left = board[need] & mask
    if not left:
        return False
    while left:
        candidate = t.members[need, lowest(left)]
        cell, digit = candidate >> 4, candidate & 15
        left &= left - 1
        board[cell] &= ~(1 << digit)
        for i in range(t.degree[cell]):
            board[t.homes[cell, i] + digit] &= ~t.bits[cell, i]
    return True


@compiled
def place(t: LookupTables, board: Array, candidate: int) -> None:
    cell, digit = candidate >> 4, candidate & 15
    board[t.needs + cell] = digit + 1
    strike(t, board, cell, board[cell])
    for i in range(t.degree[cell]):
        need = t.homes[cell, i] + digit
        strike(t, board, need, board[need])


@compiled
def place_singles(t: LookupTables, board: Array, first: int, end: int) -> int:
    """Meet each need in the range that has one candidate left. Gives their number."""
    placed = 0
    for need in range(first, end):
        left = board[need]
        if left and not left & left - 1:
            place(t, board, t.members[need, lowest(left)])
            placed += 1
    return placed


@compiled
def new_grounds() -> Array:
    """Room for why a step holds: rows of a need and the mask that it is confined to, ended by need -1."""
    return np.empty((18, 2), np.int64)


@compiled
def note(grounds: Array, row: int, need: int, mask: int) -> None:
    grounds[row, 0] = need
    grounds[row, 1] = mask
    grounds[row + 1, 0] = -1
