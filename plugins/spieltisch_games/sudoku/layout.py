"""What every Sudoku is made of: units, which hold each digit once, and cages, whose digits have a sum."""

from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from spieltisch.kits.caching import cached
from spieltisch.kits.grid import SquareGrid, square_grid

Size = Literal[4, 6, 9, 16]
Variant = Literal["classic", "x", "jigsaw", "killer"]
UnitKind = Literal["row", "column", "box", "region", "diagonal"]

DIGITS = tuple("123456789ABCDEFG")
BOX_WIDTHS = {4: 2, 6: 3, 9: 3, 16: 4}


class Cage(Struct, frozen=True):
    sum: int
    cells: tuple[int, ...]


class Unit(NamedTuple):
    kind: UnitKind
    number: int
    cells: tuple[int, ...]


class Layout(Struct, frozen=True, omit_defaults=True):
    """Its fields are those of a puzzle. Cells count from 0, row by row."""

    size: Size = 9
    variant: Variant = "classic"
    regions: tuple[int, ...] = ()
    """In a jigsaw, the region of each cell."""
    cages: tuple[Cage, ...] = ()

    @classmethod
    def of(cls, puzzle: dict[str, Any]) -> "Layout":
        return msgspec.convert(puzzle, cls)

    @property
    def grid(self) -> SquareGrid:
        return square_grid(self.size, self.size)

    @property
    def digits(self) -> tuple[str, ...]:
        return DIGITS[: self.size]

    @property
    def total(self) -> int:
        """The sum of a unit."""
        return self.size * (self.size + 1) // 2

    @property
    def areas(self) -> tuple[int, ...]:
        """For each cell, the number of its box or region."""
        width = BOX_WIDTHS[self.size]
        height = self.size // width
        places = map(self.grid.xy, self.grid.cells)
        return self.regions or tuple(y // height * height + x // width for x, y in places)

    @property
    def units(self) -> tuple[Unit, ...]:
        return _units(self)

    def units_of(self, cell: int) -> list[Unit]:
        return [unit for unit in self.units if cell in unit.cells]

    def peers(self, cell: int) -> frozenset[int]:
        """The cells of its units and its cage, itself among them."""
        return _peers(self)[cell]


CLASSIC = Layout()


@cached
def _units(layout: Layout) -> tuple[Unit, ...]:
    size, cells, areas = layout.size, layout.grid.cells, layout.areas
    area: UnitKind = "region" if layout.regions else "box"
    diagonals = (cells[:: size + 1], cells[size - 1 : -1 : size - 1]) if layout.variant == "x" else ()
    return (
        *(Unit("row", y, tuple(cells[size * y : size * (y + 1)])) for y in range(size)),
        *(Unit("column", x, tuple(cells[x::size])) for x in range(size)),
        *(Unit(area, n, tuple(cell for cell in cells if areas[cell] == n)) for n in range(size)),
        *(Unit("diagonal", n, tuple(diagonal)) for n, diagonal in enumerate(diagonals)),
    )


@cached
def _peers(layout: Layout) -> tuple[frozenset[int], ...]:
    peers: list[set[int]] = [set() for _ in layout.grid.cells]
    for cells in [unit.cells for unit in layout.units] + [cage.cells for cage in layout.cages]:
        for cell in cells:
            peers[cell].update(cells)
    return tuple(map(frozenset, peers))
