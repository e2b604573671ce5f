"""One form for all copies of a puzzle.

Copies arise by relabelling digits, transposing, and reordering bands, stacks and the lines within them,
which includes mirroring and turning. Trying all 3,359,232 arrangements would be slow. So each line gets a
colour that is the same in every copy, and only arrangements that are sorted by colour compete for the
smallest grid. The winner is itself a copy, so different puzzles never share a form.
"""

from itertools import permutations, product

import numpy as np

from spieltisch.compiling.jit import UINT8, compiled
from spieltisch_generators.sudoku.native import Array

_THREES = list(permutations(range(3)))
ORDERS = np.array(
    [
        [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]
        for bands, *within in product(_THREES, repeat=4)
    ],
    UINT8,
)
"""The 1,296 orders of nine lines that keep bands together."""


@compiled
def _mix(number: int) -> int:
    """Scatter a number over 31 bits, without overflow."""
    number = (number & 0x7FFFFFFF) * 0x5BD1E995 + 0x2545F491
    number = ((number ^ number >> 29) & 0x7FFFFFFF) * 0x45D9F3B
    return (number ^ number >> 23) & 0x7FFFFFFF


@compiled
def _colours(givens: Array) -> Array:
    """Colours of 9 rows, 9 columns, 9 boxes and 9 digits: each is refined by those that its givens touch."""
    colours = np.zeros(36, np.int64)
    for _ in range(3):
        refined = np.zeros(36, np.int64)
        for cell in range(81):
            if givens[cell]:
                row, column = cell // 9, 9 + cell % 9
                box, digit = 18 + cell // 27 * 3 + cell % 9 // 3, 26 + givens[cell]
                lines = _mix(colours[row]) + _mix(colours[column])
                colour = _mix(_mix(_mix(lines) + colours[box]) + colours[digit])
                for touched in (row, column, box, digit):
                    refined[touched] += colour
        colours = refined
    return colours


@compiled
def _sorted_orders(colours: Array) -> list[int]:
    found = []
    for order in range(len(ORDERS)):
        before = 0
        for i in range(0, 9, 3):
            a, b, c = colours[ORDERS[order, i]], colours[ORDERS[order, i + 1]], colours[ORDERS[order, i + 2]]
            if not (a <= b <= c and before <= a + b + c):
                break
            before = a + b + c
        else:
            found.append(order)
    return found


@compiled
def canonical(givens: Array) -> Array:
    colours = _colours(givens)
    row_orders, column_orders = _sorted_orders(colours[:9]), _sorted_orders(colours[9:18])
    best = np.full(81, 10, UINT8)
    labels = np.empty(10, UINT8)
    for rows in row_orders:
        for columns in column_orders:
            for transposed in (False, True):
                labels[:] = 0
                labelled, smaller = 0, False
                for cell in range(81):
                    row, column = (cell % 9, cell // 9) if transposed else (cell // 9, cell % 9)
                    digit = givens[9 * ORDERS[rows, row] + ORDERS[columns, column]]
                    if digit and not labels[digit]:
                        labelled += 1
                        labels[digit] = labelled
                    if not smaller and labels[digit] > best[cell]:
                        break
                    smaller |= labels[digit] < best[cell]
                    best[cell] = labels[digit]
    return best
