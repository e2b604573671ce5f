"""Draws the regions of a jigsaw together with a solution, so that no search can fail to fill them.

From a grid with boxes, two kinds of change keep every rule: neighbouring regions trade cells with the same
digit, and two digits change places along a loop. The loops undo the boxes, and make room for further trades.
"""

from functools import cache

import numpy as np

from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.splitmix import Stream, below_small
from spieltisch_generators.sudoku.filling import full_grid
from spieltisch_generators.sudoku.layout import Layout, neighbours
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import tables_of

ROUNDS = 6
"""For each digit. A round is one loop, and an attempt at a trade for each digit."""


def draw(chance: Stream, size: int) -> tuple[Layout, Array]:
    boxed = Layout.boxed(size)
    plain = {unit.cells for unit in boxed.units}
    while True:
        solution, regions = full_grid(tables_of(boxed), chance), np.array(boxed.regions)
        _stir(chance, size, _sides(size), solution, regions)
        numbers = {region: number for number, region in enumerate(dict.fromkeys(regions.tolist()))}
        layout = Layout(size, "jigsaw", tuple(numbers[region] for region in regions.tolist()))
        if sum(unit.cells in plain for unit in layout.units[2 * size :]) <= (2 if size == 4 else size // 8):
            return layout, solution


@cache
def _sides(size: int) -> Array:
    """Four neighbours for each cell. At an edge, the cell itself makes up the number."""
    return np.array([(*beside, cell, cell)[:4] for cell, beside in enumerate(neighbours(size))])


@compiled
def _stir(chance: Stream, size: int, sides: Array, digits: Array, regions: Array) -> None:
    seen, edge = np.empty(len(digits), np.int64), np.empty(len(digits), np.int64)
    for _ in range(ROUNDS * size):
        _swap_digits(chance, size, digits, regions, seen)
        for _ in range(size):
            one = below_small(chance, size * size)
            for side in range(4):
                own, theirs, other = regions[one], regions[sides[one, side]], 0
                if own == theirs:
                    continue
                while regions[other] != theirs or digits[other] != digits[one]:
                    other += 1
                regions[one], regions[other] = theirs, own
                if (
                    _reach(sides, regions, other, seen, edge)
                    == size
                    == _reach(sides, regions, one, seen, edge)
                ):
                    break
                regions[one], regions[other] = own, theirs


@subroutine
def _reach(sides: Array, regions: Array, start: int, seen: Array, edge: Array) -> int:
    """How many cells of its region a cell is joined to."""
    for cell in range(len(seen)):
        seen[cell] = cell == start
    edge[0], done, found = start, 0, 1
    while done < found:
        for side in range(4):
            cell = sides[edge[done], side]
            if regions[cell] == regions[start] and not seen[cell]:
                seen[cell], edge[found] = 1, cell
                found += 1
        done += 1
    return found


@subroutine
def _swap_digits(chance: Stream, size: int, digits: Array, regions: Array, left: Array) -> None:
    """In a cell, and in every cell that is thereby forced to follow."""
    start = below_small(chance, size * size)
    one = np.int64(digits[start])
    other = (one + below_small(chance, size - 1)) % size + 1
    for cell in range(len(left)):
        left[cell] = digits[cell] == one or digits[cell] == other
    units, swapped = 1 << start // size, True
    while swapped:
        swapped = False
        for cell in range(len(left)):
            if left[cell]:
                own = 1 << cell // size | 1 << size + cell % size | 1 << 2 * size + regions[cell]
                if own & units:
                    digits[cell], left[cell] = one + other - digits[cell], 0
                    units, swapped = units | own, True
