"""A hexagon of cells. Rows are lettered from the bottom, and the lines that lean to the left are numbered."""

from collections.abc import Iterator
from functools import cache
from math import sqrt

from spieltisch.kits.grid import Direction, column_name
from spieltisch.scene import Point

__all__ = ["ROW_HEIGHT", "SIX_WAYS", "HexGrid", "hex_grid"]

SIX_WAYS: tuple[Direction, ...] = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1))
"""As steps of (number, row), anticlockwise from the right. Opposite ways are three apart."""
ROW_HEIGHT = sqrt(3) / 2


class HexGrid:
    """A cell is a number, counted row by row from the bottom left. Get one from `hex_grid`."""

    def __init__(self, side: int) -> None:
        self.radius = side - 1
        span = range(-self.radius, self.radius + 1)
        self._places = [(x, y) for y in span for x in span if abs(x - y) <= self.radius]
        self._at = {place: cell for cell, place in enumerate(self._places)}
        self.cells = range(len(self._places))
        self.names = tuple(f"{column_name(y + self.radius)}{x + side}" for x, y in self._places)
        self.by_name = {name: cell for cell, name in enumerate(self.names)}

    def ray(self, cell: int, direction: Direction) -> Iterator[int]:
        """The cells from the next one in that direction to the edge."""
        (x, y), (dx, dy) = self._places[cell], direction
        while (found := self._at.get((x := x + dx, y := y + dy))) is not None:
            yield found

    def step(self, cell: int, direction: Direction) -> int | None:
        return next(self.ray(cell, direction), None)

    def ring(self, cell: int) -> int:
        """How many steps the cell is from the middle."""
        x, y = self._places[cell]
        return max(abs(x), abs(y), abs(x - y))

    def offset(self, cell: int) -> Point:
        """Where the cell is drawn, right of and below the middle one. Neighbours are 1 apart."""
        x, y = self._places[cell]
        return x - y / 2, -y * ROW_HEIGHT


@cache
def hex_grid(side: int) -> HexGrid:
    return HexGrid(side)
