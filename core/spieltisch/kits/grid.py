"""Square boards. A cell is a number, counted row by row from the top left, and has a name such as `c3`."""

from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

__all__ = ["AROUND", "DIAGONAL", "STRAIGHT", "SquareGrid", "column_name", "square_grid"]

Direction = tuple[int, int]

STRAIGHT: tuple[Direction, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (-1, 1), (-1, -1), (1, -1))
AROUND = STRAIGHT + DIAGONAL
_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))

_LONGEST_SIDE = 256
"""A size may come from a record, which anyone can write."""


def column_name(x: int) -> str:
    """`a` to `z`, then `aa`, `ab` and so on."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + ascii_lowercase[x % 26]


class SquareGrid:
    """The geometry of a board. Get one from `square_grid`, which makes each only once."""

    def __init__(self, columns: int, rows: int, rising: bool) -> None:
        if not (0 <= columns <= _LONGEST_SIDE and 0 <= rows <= _LONGEST_SIDE):
            raise ValueError(f"a grid has at most {_LONGEST_SIDE} cells a side, not {columns} by {rows}")
        self.columns = columns
        self.rows = rows
        self.cells = range(columns * rows)
        self.names = tuple(
            f"{column_name(x)}{rows - y if rising else y + 1}" for x, y in map(self.xy, self.cells)
        )
        self.by_name = {name: cell for cell, name in enumerate(self.names)}
        self._lines: dict[int, tuple[tuple[tuple[int, ...], ...], ...]] = {}

    def xy(self, cell: int) -> tuple[int, int]:
        return cell % self.columns, cell // self.columns

    def at(self, x: int, y: int) -> int | None:
        return y * self.columns + x if 0 <= x < self.columns and 0 <= y < self.rows else None

    def ray(self, cell: int, direction: Direction) -> Iterator[int]:
        """The cells from the next one in that direction to the edge."""
        (x, y), (dx, dy) = self.xy(cell), direction
        while (found := self.at(x := x + dx, y := y + dy)) is not None:
            yield found

    def neighbours(self, cell: int, directions: tuple[Direction, ...] = AROUND) -> list[int]:
        x, y = self.xy(cell)
        return [found for dx, dy in directions if (found := self.at(x + dx, y + dy)) is not None]

    def lines_through(self, cell: int, length: int) -> tuple[tuple[int, ...], ...]:
        """Every straight or diagonal line of `length` cells that holds this one."""
        if length not in self._lines:
            runs = ((start, *self.ray(start, axis))[:length] for start in self.cells for axis in _AXES)
            lines = [run for run in runs if len(run) == length]
            self._lines[length] = tuple(tuple(line for line in lines if held in line) for held in self.cells)
        return self._lines[length][cell]


@cache
def square_grid(columns: int, rows: int, *, rising: bool = False) -> SquareGrid:
    """Rows are numbered from the top, or with `rising` from the bottom as in chess."""
    return SquareGrid(columns, rows, rising)
