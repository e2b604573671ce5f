"""The fields among which the first step chooses."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from spieltisch.kits.grid import SquareGrid

_FLIPS = ((False, False), (True, False), (False, True), (True, True))


class Field(Struct, frozen=True, array_like=True):
    """Both are sets of cells as the bits of a hexadecimal number, since a match begins with many fields."""

    cowpats: str
    starts: str

    @classmethod
    def of(cls, puzzle: dict[str, Any]) -> "Field":
        def bits(places: Iterable[list[int]]) -> str:
            return f"{sum(1 << (y * puzzle['width'] + x) for x, y in places):x}"

        return cls(bits(puzzle["mines"]), bits(puzzle["starts"]))


def cells_of(bits: str) -> list[int]:
    return [cell for cell, bit in enumerate(reversed(f"{int(bits, 16):b}")) if bit == "1"]


def _mirrored(grid: SquareGrid, cell: int, flip: tuple[bool, bool]) -> int:
    x, y = grid.xy(cell)
    return (grid.rows - 1 - y if flip[1] else y) * grid.columns + (grid.columns - 1 - x if flip[0] else x)


def starts_of(fields: Iterable[Field], grid: SquareGrid) -> set[int]:
    """The cells from which one of the fields, or one of its mirror images, needs no guess."""
    starts = {cell for field in fields for cell in cells_of(field.starts)}
    return {_mirrored(grid, cell, flip) for cell in starts for flip in _FLIPS}


def layouts_from(start: int, fields: Iterable[Field], grid: SquareGrid) -> Iterator[tuple[int, ...]]:
    """The cowpats of each field and image that has this start. The first field comes first, unmirrored."""
    for field in fields:
        for flip in _FLIPS:
            if int(field.starts, 16) >> _mirrored(grid, start, flip) & 1:
                yield tuple(sorted(_mirrored(grid, cell, flip) for cell in cells_of(field.cowpats)))


@cache
def surroundings(grid: SquareGrid) -> tuple[tuple[int, ...], ...]:
    """For each cell, the up to eight around it."""
    return tuple(tuple(grid.neighbours(cell)) for cell in grid.cells)
