"""The search for a classic 9×9: fill a grid, dig out givens, and keep what has the wanted level."""

import numpy as np

from spieltisch.compiling.jit import UINT8, compiled
from spieltisch_generators.splitmix import Stream, shuffle
from spieltisch_generators.sudoku import backtrack
from spieltisch_generators.sudoku.board import pencil, place
from spieltisch_generators.sudoku.draft import PuzzleDraft, Span
from spieltisch_generators.sudoku.grader import STUCK, grade, work
from spieltisch_generators.sudoku.grid import Symmetry, images_of, orbits
from spieltisch_generators.sudoku.layout import CLASSIC
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables, tables_of

GRIDS = 20_000
"""How many grids are tried for one puzzle."""


def find(chance: Stream, symmetry: Symmetry, span: Span) -> PuzzleDraft | None:
    t, images = tables_of(CLASSIC), np.array(images_of(9, symmetry))
    firsts = np.array([orbit[0] for orbit in orbits(9, symmetry)])
    givens, solution = np.empty(81, UINT8), np.empty(81, UINT8)
    for _ in range(GRIDS):
        dig(chance, images, firsts, givens, solution)
        used = grade(t, givens, span.hardest)
        if used == STUCK:
            used = _ease(t, givens, solution, images, firsts, span)
        if span.holds(used):
            return PuzzleDraft.of(CLASSIC, givens, solution, used)
    return None


@compiled
def _fill(chance: Stream, grid: Array) -> None:
    """Three boxes on the diagonal do not see each other, so they can be filled at will."""
    digits = np.arange(9)
    grid[:] = 0
    for corner in (0, 30, 60):
        shuffle(chance, digits)
        for i in range(9):
            grid[corner + 9 * (i // 3) + i % 3] = digits[i] + 1
    backtrack.complete(grid)
    # The solver tries low digits first, which must not show.
    shuffle(chance, digits)
    for cell in range(81):
        grid[cell] = digits[grid[cell] - 1] + 1


@compiled
def set_given(givens: Array, solution: Array, images: Array, first: int, given: bool) -> None:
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
def dig(chance: Stream, images: Array, firsts: Array, givens: Array, solution: Array) -> None:
    """Write a new grid, and givens of which none can go without leaving a second solution."""
    stack = backtrack.new_stack()
    _fill(chance, solution)
    for cell in range(81):
        givens[cell] = solution[cell]
    shuffle(chance, firsts)
    for first in firsts:
        set_given(givens, solution, images, first, False)
        if _is_ambiguous(stack, givens, solution, images, first):
            set_given(givens, solution, images, first, True)


def _ease(t: LookupTables, givens: Array, solution: Array, images: Array, firsts: Array, span: Span) -> int:
    """Look for one more given that brings too hard a puzzle into the range: far cheaper than a new grid."""
    stuck = pencil(t, givens)
    work(t, stuck, span.lowest - 1, 81)
    board = np.empty_like(stuck)
    for first in firsts.tolist():
        if _reveal(t, stuck, solution, images, first, board) and span.holds(work(t, board, span.hardest, 81)):
            set_given(givens, solution, images, first, True)
            return grade(t, givens, span.hardest)
    return STUCK


@compiled
def _reveal(t: LookupTables, stuck: Array, solution: Array, images: Array, first: int, board: Array) -> bool:
    """Write the stuck board with a cell and its images filled in. Whether one of them was empty."""
    for i in range(len(board)):
        board[i] = stuck[i]
    cell, helps = first, False
    for _ in range(4):
        if board[cell]:
            place(t, board, 16 * cell + solution[cell] - 1)
            helps = True
        cell = images[cell]
    return helps
