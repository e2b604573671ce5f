"""The search for a puzzle: fill a grid, dig out givens, and keep what has the wanted level."""

import numpy as np

from spieltisch_generators.compiling import compiled
from spieltisch_generators.splitmix import below_small
from spieltisch_generators.sudoku import backtrack
from spieltisch_generators.sudoku.board import pencil, place
from spieltisch_generators.sudoku.grader import STUCK, grade, work
from spieltisch_generators.sudoku.native import Array

GRIDS = 20_000
"""How many grids are tried for one puzzle."""


@compiled
def _shuffle(chance: Array, items: Array) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = below_small(chance, i + 1)
        items[i], items[j] = items[j], items[i]


@compiled
def _fill(chance: Array, grid: Array) -> None:
    """Three boxes on the diagonal do not see each other, so they can be filled at will."""
    digits = np.arange(9)
    grid[:] = 0
    for corner in (0, 30, 60):
        _shuffle(chance, digits)
        for i in range(9):
            grid[corner + 9 * (i // 3) + i % 3] = digits[i] + 1
    backtrack.complete(grid)
    # The solver tries low digits first, which must not show.
    _shuffle(chance, digits)
    for cell in range(81):
        grid[cell] = digits[grid[cell] - 1] + 1


@compiled
def _set(givens: Array, solution: Array, images: Array, first: int, given: bool) -> None:
    """Give or take a cell together with its images."""
    cell = first
    for _ in range(4):
        givens[cell] = solution[cell] if given else 0
        cell = images[cell]


@compiled
def _is_ambiguous(stack: Array, givens: Array, solution: Array, images: Array, first: int) -> bool:
    """The puzzle was unique before it lost `first` and its images, so another solution differs in one."""
    cell = first
    while True:
        backtrack.load(stack, givens)
        backtrack.forbid(stack, cell, solution[cell])
        if backtrack.search(stack) >= 0:
            return True
        cell = images[cell]
        if cell == first:
            return False


@compiled
def find(chance: Array, images: Array, lowest: int, hardest: int, givens: Array, solution: Array) -> int:
    """Write a puzzle whose hardest technique lies in the range. Gives the techniques used, or `STUCK`."""
    stack = backtrack.new_stack()
    firsts: Array = np.empty(81, np.int64)
    count = 0
    for cell in range(81):
        if cell <= min(images[cell], images[images[cell]], images[images[images[cell]]]):
            firsts[count] = cell
            count += 1
    firsts = firsts[:count]
    for _ in range(GRIDS):
        _fill(chance, solution)
        for cell in range(81):
            givens[cell] = solution[cell]
        _shuffle(chance, firsts)
        for first in firsts:
            _set(givens, solution, images, first, False)
            if _is_ambiguous(stack, givens, solution, images, first):
                _set(givens, solution, images, first, True)
        used = grade(givens, hardest)
        if used == STUCK:
            used = _ease(givens, solution, images, firsts, lowest, hardest)
        if used >= 1 << lowest:
            return used
    return STUCK


@compiled
def _ease(givens: Array, solution: Array, images: Array, firsts: Array, lowest: int, hardest: int) -> int:
    """Look for one more given that brings too hard a puzzle into the range: far cheaper than a new grid."""
    stuck = pencil(givens)
    work(stuck, lowest - 1)
    for first in firsts:
        board, cell, helps = stuck.copy(), first, False
        for _ in range(4):
            if board[cell]:
                place(board, 9 * cell + solution[cell] - 1)
                helps = True
            cell = images[cell]
        if helps and work(board, hardest) >= 1 << lowest:
            _set(givens, solution, images, first, True)
            return grade(givens, hardest)
    return STUCK
