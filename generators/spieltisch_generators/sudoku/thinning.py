"""The search for any layout with givens: take them out while the grader still finds them again."""

import numpy as np

from spieltisch.compiling.jit import compiled
from spieltisch_generators.splitmix import Stream, shuffle
from spieltisch_generators.sudoku.board import pencil
from spieltisch_generators.sudoku.digging import set_given
from spieltisch_generators.sudoku.draft import PuzzleDraft, Span
from spieltisch_generators.sudoku.grader import NAKED_SINGLE, STUCK, grade, work
from spieltisch_generators.sudoku.grid import Symmetry, images_of, orbits
from spieltisch_generators.sudoku.layout import Layout
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables, tables_of

ORDERS = 20
"""In how many orders the givens of one grid are tried."""


def find(
    chance: Stream, layout: Layout, solution: Array, symmetry: Symmetry, span: Span
) -> PuzzleDraft | None:
    t, images = tables_of(layout), np.array(images_of(layout.size, symmetry))
    firsts = np.array([orbit[0] for orbit in orbits(layout.size, symmetry)])
    # With as few givens as singles allow, an easy puzzle would be a long hunt.
    floor = 0 if span.lowest else len(solution) // 3
    for _ in range(ORDERS):
        givens = solution.copy()
        shuffle(chance, firsts)
        # Singles are quick, so they take out all that they can before the level's techniques are tried.
        _thin(t, givens, solution, images, firsts, NAKED_SINGLE, NAKED_SINGLE + 1, floor)
        if span.lowest:
            _thin(t, givens, solution, images, firsts, span.hardest, span.lowest, floor)
        if span.holds(used := grade(t, givens, span.hardest)):
            return PuzzleDraft.of(layout, givens, solution, used)
    return None


@compiled
def _thin(
    t: LookupTables,
    givens: Array,
    solution: Array,
    images: Array,
    firsts: Array,
    hardest: int,
    enough: int,
    floor: int,
) -> None:
    """It stops as soon as the technique `enough`, or a harder one, is needed, or `floor` givens are left."""
    left = t.cells
    for first in firsts:
        if not givens[first]:
            continue
        set_given(givens, solution, images, first, False)
        board, cell, used, taken = pencil(t, givens), first, 0, 0
        # Once these cells are found again, the rest goes as before.
        while used != STUCK:
            used |= work(t, board, hardest, cell) if board[cell] & board[cell] - 1 else 0
            cell, taken = images[cell], taken + 1
            if cell == first:
                break
        if used == STUCK:
            set_given(givens, solution, images, first, True)
            continue
        left -= taken
        if used >= 1 << enough or left <= floor:
            return
