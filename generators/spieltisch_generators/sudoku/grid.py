"""The grid: 81 cells row by row, written as digits with `.` for an empty cell."""

from collections.abc import Callable
from functools import cache
from typing import Literal

ROWS = [[9 * row + column for column in range(9)] for row in range(9)]
COLUMNS = [[9 * row + column for row in range(9)] for column in range(9)]
BOXES = [[27 * (box // 3) + 3 * (box % 3) + 9 * (i // 3) + i % 3 for i in range(9)] for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES
UNIT_KINDS = ("row", "column", "box")

Symmetry = Literal["none", "half-turn", "quarter-turn", "mirror", "diagonal"]
_IMAGES: dict[Symmetry, Callable[[int, int], tuple[int, int]]] = {
    "none": lambda row, column: (row, column),
    "half-turn": lambda row, column: (8 - row, 8 - column),
    "quarter-turn": lambda row, column: (column, 8 - row),
    "mirror": lambda row, column: (row, 8 - column),
    "diagonal": lambda row, column: (column, row),
}


@cache
def images(symmetry: Symmetry) -> tuple[int, ...]:
    """For each cell, the one that must be given if it is."""
    places = (_IMAGES[symmetry](*divmod(cell, 9)) for cell in range(81))
    return tuple(9 * row + column for row, column in places)


def has_symmetry(givens: str, symmetry: Symmetry) -> bool:
    return all((givens[cell] == ".") == (givens[image] == ".") for cell, image in enumerate(images(symmetry)))


def clash(grid: str) -> str | None:
    """Where a digit stands twice in a unit, in words."""
    for number, unit in enumerate(UNITS):
        digits = [grid[cell] for cell in unit if grid[cell] != "."]
        if len(set(digits)) < len(digits):
            return f"{UNIT_KINDS[number // 9]} {number % 9 + 1} holds {max(digits, key=digits.count)} twice"
    return None


def agrees(grid: str, solution: str) -> bool:
    return all(digit in (".", right) for digit, right in zip(grid, solution, strict=True))
