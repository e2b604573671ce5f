"""Works a set of clues on an empty grid, and grades it by the hardest technique that it needs."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .clues import Clue, Dimensions, Riddle
from .techniques import EASY, HARD, MEDIUM, SOLVED, Numbers, deduce


@cache
def _empty(shape: Dimensions) -> Numbers:
    return np.array(
        [
            sum(1 << b for b in shape.items if a == b or shape.category(a) != shape.category(b))
            for a in shape.items
        ],
        dtype=np.int64,
    )


def empty_grid(shape: Dimensions) -> Numbers:
    return _empty(shape).copy()


def encode(clues: Sequence[Clue]) -> Numbers:
    rows = [(int(clue.kind), clue.steps, *clue.items, -1, -1)[:6] for clue in clues]
    return np.array(rows, dtype=np.int64).reshape(-1, 6)


def solves(shape: Dimensions, clues: Numbers, grade: int) -> bool:
    return deduce(empty_grid(shape), shape.size, clues, grade) == SOLVED


def grade_of(riddle: Riddle) -> int | None:
    """The lowest grade whose techniques fill the grid, or None if it takes trial and error."""
    clues = encode(riddle.clues)
    return next((grade for grade in (EASY, MEDIUM, HARD) if solves(riddle.shape, clues, grade)), None)
