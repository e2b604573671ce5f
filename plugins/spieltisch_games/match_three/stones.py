"""The board of stones as a string: its rows of a kind, and the swaps that make one."""

import re

from spieltisch import Context
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import swapped
from spieltisch.kits.grid import STRAIGHT, square_grid

SIDE = 8
BOARD = square_grid(SIDE, SIDE)
KINDS = "ABCDEF"

_LINES = [BOARD.cells[y * SIDE :][:SIDE] for y in range(SIDE)] + [BOARD.cells[x::SIDE] for x in range(SIDE)]
_RUN = re.compile(r"(\w)\1{2,}")


def _runs(stones: str, line: range) -> list[re.Match[str]]:
    return list(_RUN.finditer(stones[line.start : line.stop : line.step]))


def rows(stones: str) -> list[range]:
    """The cells of each line of three or more, across or down."""
    return [cells[run.start() : run.end()] for cells in _LINES for run in _runs(stones, cells)]


def are_neighbours(one: int, other: int) -> bool:
    return other in BOARD.neighbours(one, STRAIGHT)


def makes_row(stones: str, one: int, other: int) -> bool:
    after = swapped(stones, one, other)
    lines = (_LINES[index] for cell in (one, other) for index in (cell // SIDE, SIDE + cell % SIDE))
    return any(_RUN.search(after[line.start : line.stop : line.step]) for line in lines)


@cached
def first_swap(stones: str) -> tuple[int, int] | None:
    pairs = ((cell, other) for cell in BOARD.cells for other in BOARD.neighbours(cell, STRAIGHT[:2]))
    return next((pair for pair in pairs if makes_row(stones, *pair)), None)


def fresh(ctx: Context) -> str:
    """A board that has no row, and a swap that makes one."""
    while True:
        stones = ""
        for cell in BOARD.cells:
            pairs = stones[cell - cell % SIDE :][-2:], stones[cell % SIDE :: SIDE][-2:]
            stones += ctx.pick([kind for kind in KINDS if kind * 2 not in pairs])
        if first_swap(stones):
            return stones
