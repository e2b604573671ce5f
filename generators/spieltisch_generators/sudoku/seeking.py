"""The search for a classic 9×9 by its rating: dig, rate, and give digits back while it is too hard."""

import numpy as np

from spieltisch.compiling.jit import UINT8
from spieltisch_generators.splitmix import Stream
from spieltisch_generators.sudoku.digging import dig, set_given
from spieltisch_generators.sudoku.draft import PuzzleDraft
from spieltisch_generators.sudoku.grid import Symmetry, images_of, orbits
from spieltisch_generators.sudoku.layout import CLASSIC
from spieltisch_generators.sudoku.rating.grading import grade
from spieltisch_generators.sudoku.rating.wishes import Wish

GRIDS = 100_000
"""How many grids are tried for one puzzle."""


def find(chance: Stream, symmetry: Symmetry, level: str, wish: Wish) -> PuzzleDraft | None:
    images, firsts = np.array(images_of(9, symmetry)), np.array([orbit[0] for orbit in orbits(9, symmetry)])
    givens, solution = np.empty(81, UINT8), np.empty(81, UINT8)
    ceiling = wish.ratings_at(level)[-1]
    for _ in range(GRIDS):
        dig(chance, images, firsts, givens, solution)
        grading = grade(givens, ceiling)
        for first in [first for first in firsts.tolist() if not givens[first]][:0:-1]:
            if grading.tenths <= ceiling:
                break
            set_given(givens, solution, images, first, True)
            eased = grade(givens, ceiling)
            # A rare technique, once met, is too precious to lose.
            if wish.technique in grading.techniques and wish.technique not in eased.techniques:
                set_given(givens, solution, images, first, False)
            else:
                grading = eased
        if grading.level == level and wish.is_met(grading.tenths, grading.techniques):
            return PuzzleDraft.of(CLASSIC, givens, solution, used=0)._replace(grading=grading)
    return None
