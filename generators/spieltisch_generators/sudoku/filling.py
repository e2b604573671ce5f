"""Fills any layout at random, guessing where the fewest candidates are left. Cages are ignored."""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import UINT8, compiled
from spieltisch_generators.splitmix import Stream, below_small
from spieltisch_generators.sudoku.board import pencil, place, place_singles, strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables

DEAD_ENDS = 30
"""After so many, beginning anew is quicker than going on."""


def full_grid(t: LookupTables, chance: Stream) -> Array:
    """For a layout that has one."""
    grid = np.zeros(t.cells, UINT8)
    while not complete(t, chance, grid):
        pass
    return grid


@compiled
def complete(t: LookupTables, chance: Stream, grid: Array) -> bool:
    """Fill the empty cells. False, with the grid as it was, if that is impossible or takes long."""
    board = pencil(t, grid)
    stack = np.empty((t.cells, len(board)), np.int64)
    depth = dead_ends = 0
    while True:
        while place_singles(t, board, 0, t.needs):
            pass
        tightest = unmet = 0
        for need in range(t.needs):
            if board[need]:
                unmet += 1
                if not board[tightest] or count(board[need]) < count(board[tightest]):
                    tightest = need
        for cell in range(t.cells):
            unmet -= 0 if board[t.needs + cell] else t.degree[cell] + 1
        if unmet:
            # Some need has lost all its candidates without being met.
            depth, dead_ends = depth - 1, dead_ends + 1
            if depth < 0 or dead_ends > DEAD_ENDS:
                return False
            for i in range(len(board)):
                board[i] = stack[depth, i]
        elif board[tightest]:
            left = board[tightest]
            for _ in range(below_small(chance, count(left))):
                left &= left - 1
            for i in range(len(board)):
                stack[depth, i] = board[i]
            strike(t, stack[depth], tightest, left & -left)
            place(t, board, t.members[tightest, lowest(left)])
            depth += 1
        else:
            for cell in range(t.cells):
                grid[cell] = board[t.needs + cell]
            return True
