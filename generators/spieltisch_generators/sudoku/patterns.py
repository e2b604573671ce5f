"""Intersections, subsets and fish. Each applies the first step that it finds, and notes its grounds."""

import numpy as np

from spieltisch_generators.compiling import INT16, compiled
from spieltisch_generators.sudoku.board import note, strike
from spieltisch_generators.sudoku.grid import UNITS
from spieltisch_generators.sudoku.native import COUNT, LOWEST, Array


def _crossings(bases: range, covers: range) -> Array:
    """For each pair of units that share three cells: their first needs, and the shared cells in each."""
    found = []
    for base in bases:
        for cover in covers:
            shared = set(UNITS[base]) & set(UNITS[cover])
            if len(shared) == 3:
                masks = [sum(1 << UNITS[unit].index(cell) for cell in shared) for unit in (base, cover)]
                found.append([81 + 9 * base, 81 + 9 * cover, *masks])
    return np.array(found, INT16)


BOX_TO_LINE = _crossings(range(18, 27), range(18))
LINE_TO_BOX = _crossings(range(18), range(18, 27))

# A family is nine needs in which the same bit can be taken only once.
_unit_needs = np.arange(81, 324, dtype=INT16).reshape(27, 9)
NAKED = np.array(UNITS, INT16)
HIDDEN = _unit_needs.copy()
FISH = np.ascontiguousarray(np.vstack([_unit_needs[:9].T, _unit_needs[9:18].T]))


@compiled
def intersection(board: Array, grounds: Array, crossings: Array) -> bool:
    """A digit that one unit has only where it crosses another leaves the rest of the other."""
    for i in range(len(crossings)):
        base, cover, in_base, in_cover = crossings[i, 0], crossings[i, 1], crossings[i, 2], crossings[i, 3]
        for digit in range(9):
            left = board[base + digit]
            if left and not left & ~in_base and strike(board, cover + digit, ~in_cover):
                note(grounds, 0, base + digit, in_base)
                return True
    return False


@compiled
def subset(board: Array, grounds: Array, families: Array, size: int) -> bool:
    """If `size` needs of a family have only `size` bits between them, its other needs lose those bits."""
    for family in range(len(families)):
        small = unmet = 0
        for i in range(9):
            count = COUNT[board[families[family, i]]]
            small |= (0 < count <= size) << i
            unmet += count > 0
        chosen = small if unmet > size and COUNT[small] >= size else 0
        while chosen:
            if COUNT[chosen] == size:
                bits, rest = 0, chosen
                while rest:
                    bits |= board[families[family, LOWEST[rest]]]
                    rest &= rest - 1
                if COUNT[bits] == size and _lock(board, grounds, families[family], chosen, bits):
                    return True
            chosen = (chosen - 1) & small
    return False


@compiled
def _lock(board: Array, grounds: Array, family: Array, chosen: int, bits: int) -> bool:
    struck, row = False, 0
    for i in range(9):
        if chosen >> i & 1:
            note(grounds, row, family[i], bits)
            row += 1
        else:
            struck |= strike(board, family[i], bits)
    return struck
