"""One sheet of 81 cells, `a1` at the top left to `i9`, and the pencil marks on it."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.kits.grid import square_grid
from spieltisch.kits.tuples import put

GRID = square_grid(9, 9)
DIGITS = tuple("123456789")
EMPTY = "."

_ROWS = [tuple(range(9 * y, 9 * y + 9)) for y in range(9)]
_COLUMNS = [tuple(range(x, 81, 9)) for x in range(9)]
_BOXES = [tuple(c for c in GRID.cells if c // 27 * 3 + c % 9 // 3 == box) for box in range(9)]
UNITS = tuple(tuple(unit for unit in (*_ROWS, *_COLUMNS, *_BOXES) if cell in unit) for cell in GRID.cells)
"""For each cell: its row, its column and its box."""
PEERS = tuple(frozenset[int]().union(*units) for units in UNITS)
"""For each cell: those of its units, itself among them."""


class Sheet(Struct, frozen=True, omit_defaults=True):
    grid: str
    """The givens and every right digit so far."""
    struck: tuple[tuple[int, str], ...] = ()
    """The wrong digits that were tried in cells which are still empty, the latest last."""
    last: int | None = None

    @property
    def empty(self) -> list[int]:
        return [cell for cell, digit in enumerate(self.grid) if digit == EMPTY]

    def tried(self, cell: int) -> str:
        return "".join(digit for place, digit in self.struck if place == cell)

    def candidates(self, cell: int) -> list[str]:
        """The digits that are not yet in the cell's row, column or box, and were not tried there."""
        taken = {self.grid[peer] for peer in PEERS[cell]}.union(self.tried(cell))
        return [digit for digit in DIGITS if digit not in taken]

    def gaps(self, cell: int) -> list[int]:
        """How many cells are empty in each of the cell's units."""
        return [sum(self.grid[other] == EMPTY for other in unit) for unit in UNITS[cell]]

    def written(self, cell: int, digit: str) -> "Sheet":
        struck = tuple(entry for entry in self.struck if entry[0] != cell)
        return Sheet(self.grid[:cell] + digit + self.grid[cell + 1 :], struck, cell)

    def crossed_out(self, cell: int, digit: str) -> "Sheet":
        return Sheet(self.grid, (*self.struck, (cell, digit)), cell)


class Pencil(Struct, frozen=True, omit_defaults=True):
    marks: tuple[str, ...] = ("",) * 81
    on: bool = False

    def toggled(self, cell: int, digit: str) -> "Pencil":
        return replace(self, marks=put(self.marks, cell, "".join(sorted(set(self.marks[cell]) ^ {digit}))))

    def erased(self, cell: int) -> "Pencil":
        return replace(self, marks=put(self.marks, cell, ""))

    def without(self, digit: str, cells: Container[int]) -> "Pencil":
        marks = (
            marks.replace(digit, "") if cell in cells else marks for cell, marks in enumerate(self.marks)
        )
        return replace(self, marks=tuple(marks))
