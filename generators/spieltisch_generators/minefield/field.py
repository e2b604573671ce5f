"""A minefield as data: its shape, its level, its numbers and its mirror images."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from spieltisch.generator import Puzzle, PuzzleFault

SHORTEST_SIDE = 5
LONGEST_SIDE = 64

Cell = tuple[int, int]
Step = tuple[Cell, Cell | None]
"""A deduction, by the one or two numbers that it reads."""
Side = Annotated[int, Meta(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]


class FieldSize(NamedTuple):
    width: int
    height: int
    mines: int

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def level(self) -> str:
        """The bounds lie between the classic fields, which have mines on 12, 16 and 21 % of their cells."""
        percent = 100 * self.mines // self.area
        return "easy" if percent < 14 else "medium" if percent < 18 else "hard"


CLASSIC = {"easy": FieldSize(9, 9, 10), "medium": FieldSize(16, 16, 40), "hard": FieldSize(30, 16, 99)}


class Field(Struct, frozen=True):
    width: Side
    height: Side
    mines: list[Cell]
    starts: list[Cell] = []

    @property
    def shape(self) -> FieldSize:
        return FieldSize(self.width, self.height, len(self.mines))

    def plain(self) -> Puzzle:
        mines, starts = (list(map(list, cells)) for cells in (self.mines, self.starts))
        return {"width": self.width, "height": self.height, "mines": mines, "starts": starts}

    def numbers(self) -> dict[Cell, int]:
        """What each safe cell shows when it is open."""
        around = neighbours(self.width, self.height)
        mines = set(self.mines)
        shown = {cell: 0 for cell in around if cell not in mines}
        for mine in mines:
            for cell in around[mine]:
                if cell in shown:
                    shown[cell] += 1
        return shown


def read_field(puzzle: Puzzle) -> Field:
    """The field of any JSON object, or a `PuzzleFault`."""
    try:
        field = msgspec.convert(puzzle, Field)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise PuzzleFault(f"not a minefield: {error}") from None
    for name, cells in (("mine", field.mines), ("start", field.starts)):
        if not all(0 <= x < field.width and 0 <= y < field.height for x, y in cells):
            raise PuzzleFault(f"a {name} lies outside the {field.width}×{field.height} field")
        if len(set(cells)) < len(cells):
            raise PuzzleFault(f"a {name} is listed twice")
    return field


@lru_cache(maxsize=8)
def neighbours(width: int, height: int) -> dict[Cell, frozenset[Cell]]:
    return {
        (x, y): frozenset(
            (u, v)
            for u in range(max(x - 1, 0), min(x + 2, width))
            for v in range(max(y - 1, 0), min(y + 2, height))
            if (u, v) != (x, y)
        )
        for y in range(height)
        for x in range(width)
    }


def mirror_images(cells: Iterable[Cell], width: int, height: int) -> Iterator[list[Cell]]:
    """The cells as they are, and flipped left to right, top to bottom and both ways."""
    cells = list(cells)
    for across, down in ((False, False), (True, False), (False, True), (True, True)):
        yield [(width - 1 - x if across else x, height - 1 - y if down else y) for x, y in cells]
