"""Draws a square board as one side of the table sees it, with the names of its columns and rows."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from spieltisch.api.text import t
from spieltisch.kits.grid import SquareGrid, column_name
from spieltisch.scene import Board, Caption, Grid, Mark, Node, Point, Shape

__all__ = ["MARGIN", "Squares", "column_captions", "squares"]

MARGIN = 0.5


class Squares:
    """Get one from `squares`, which makes each only once. A `turned` board is seen from the far side."""

    def __init__(self, grid: SquareGrid, style: Literal["lines", "checker"], turned: bool) -> None:
        self.grid = grid
        self._turned = turned
        self._areas: dict[tuple[int, Mark | None], Shape] = {}
        ruling = Grid("ruling", grid.columns, grid.rows, style, x=MARGIN, w=grid.columns, h=grid.rows)
        self._frame = (ruling, *column_captions(grid, MARGIN, turned), *self._row_captions())

    def place(self, cell: int) -> Point:
        """The top left corner of the cell."""
        x, y = self.grid.xy(self.grid.cells[-1] - cell if self._turned else cell)
        return MARGIN + x, y

    def area(self, cell: int, mark: Mark | None = None) -> Shape:
        """An empty cell, whose token is its name."""
        if (cell, mark) not in self._areas:
            (x, y), name = self.place(cell), self.grid.names[cell]
            label = t("label.empty", cell=name)
            self._areas[cell, mark] = Shape(f"cell.{name}", x=x, y=y, token=name, label=label, mark=mark)
        return self._areas[cell, mark]

    def outline(self, cell: int) -> Shape:
        """Marks the last move around its piece, where the mark shows whatever the piece's colour."""
        x, y = self.place(cell)
        return Shape(f"last.{cell}", x=x, y=y, mark="last")

    def board(self, nodes: Iterable[Node], surface: Literal["paper", "felt", "wood"]) -> Board:
        width, height = self.grid.columns + MARGIN, self.grid.rows + MARGIN
        return Board("board", (*self._frame, *nodes), width=width, height=height, surface=surface)

    def _row_captions(self) -> Iterable[Caption]:
        for cell in self.grid.cells[:: self.grid.columns]:
            number = self.grid.names[cell][1:]
            yield Caption(f"row.{number}", number, 0.3, y=self.place(cell)[1], w=MARGIN)


@cache
def squares(grid: SquareGrid, style: Literal["lines", "checker"], *, turned: bool = False) -> Squares:
    return Squares(grid, style, turned)


def column_captions(grid: SquareGrid, left: float = 0, turned: bool = False) -> list[Caption]:
    """The letters below a board."""
    letters = [column_name(x) for x in range(grid.columns)]
    return [
        Caption(f"column.{letter}", letter, 0.3, x=left + x, y=grid.rows, h=MARGIN)
        for x, letter in enumerate(reversed(letters) if turned else letters)
    ]
