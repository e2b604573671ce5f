"""A fast solver that guesses. It steers the search; it neither grades nor proves.

A band is three rows. A state holds at `9 * band + digit` which of the band's 27 cells the digit can take.
"""

from itertools import permutations

import numpy as np

from spieltisch.compiling.jit import INT32, compiled
from spieltisch_generators.sudoku.native import COUNT, Array

BAND = (1 << 27) - 1
SETTLED = 27
"""From here on, a state holds each mask as it was when its consequences were last drawn."""


def _possible(triads: int) -> int:
    """A triad is where a row meets a box. A digit takes three, each in another row and box."""
    cells = 0
    for boxes in permutations(range(3)):
        chosen = [3 * row + box for row, box in enumerate(boxes)]
        if all(triads >> triad & 1 for triad in chosen):
            cells |= sum(7 << 3 * triad for triad in chosen)
    return cells


def _claimed(columns: int) -> int:
    """The cells of each column that is the only one left in its box."""
    in_boxes = (columns & 7 << 3 * box for box in range(3))
    return sum(column for column in in_boxes if column.bit_count() == 1) * 0o001_001_001


TRIADS = np.array([sum(1 << box for box in range(3) if row >> 3 * box & 7) for row in range(512)], INT32)
POSSIBLE = np.array([_possible(triads) for triads in range(512)], INT32)
CLAIMED = np.array([_claimed(columns) for columns in range(512)], INT32)
ALONE = np.where(COUNT == 1, np.arange(512), 0).astype(INT32)


@compiled
def new_stack() -> Array:
    """Room for a state and one more for each guess."""
    return np.empty((82, 54), INT32)


@compiled
def load(stack: Array, givens: Array) -> None:
    state = stack[0]
    for band in range(3):
        taken = 0
        for digit in range(9):
            state[9 * band + digit] = 0
        for cell in range(27):
            given = givens[27 * band + cell]
            if given:
                taken |= 1 << cell
                state[9 * band + given - 1] |= 1 << cell
        for i in range(9 * band, 9 * band + 9):
            state[i] = _fix(state[i] | BAND & ~taken, state[i])
            state[SETTLED + i] = -1


@compiled
def forbid(stack: Array, cell: int, digit: int) -> None:
    stack[0, 9 * (cell // 27) + digit - 1] &= ~(1 << cell % 27)


@compiled
def _fix(mask: int, cells: int) -> int:
    """A digit's mask once it stands in `cells`."""
    for shift in (0, 9, 18):
        row = cells >> shift & 511
        if row:
            mask = mask & ~(511 << shift) | ALONE[row] << shift
    return mask


@compiled
def _settle_digits(state: Array) -> bool:
    """Draw what follows for each digit from rows, columns and boxes. False on a contradiction."""
    moved = True
    while moved:
        moved = False
        for band in range(3):
            for digit in range(9):
                i = 9 * band + digit
                mask = state[i]
                if mask == state[SETTLED + i]:
                    continue
                moved = True
                mask &= POSSIBLE[TRIADS[mask & 511] | TRIADS[mask >> 9 & 511] << 3 | TRIADS[mask >> 18] << 6]
                if not mask:
                    return False
                top, middle, bottom = mask & 511, mask >> 9 & 511, mask >> 18
                claimed = CLAIMED[top | middle | bottom]
                for other in range(3):
                    state[9 * other + digit] &= ~claimed
                placed = ALONE[top] | ALONE[middle] << 9 | ALONE[bottom] << 18
                for other in range(9):
                    state[9 * band + other] &= ~placed
                state[i] = state[SETTLED + i] = mask
    return True


@compiled
def _settle(state: Array) -> tuple[int, int]:
    """Draw the easy conclusions. Gives a band and its cells to guess in: 0 if solved, -1 if impossible."""
    while _settle_digits(state):
        moved = False
        best_band = best_cells = 0
        for band in range(3):
            once = twice = thrice = 0
            for i in range(9 * band, 9 * band + 9):
                thrice |= twice & state[i]
                twice |= once & state[i]
                once |= state[i]
            if once != BAND:
                return 0, -1
            for i in range(9 * band, 9 * band + 9):
                state[i] = _fix(state[i], state[i] & ~twice)
                moved |= state[i] != state[SETTLED + i]
            if twice & ~thrice:
                best_band, best_cells = band, twice & ~thrice
            elif twice and not best_cells:
                best_band, best_cells = band, twice
        if not moved:
            return best_band, best_cells
    return 0, -1


@compiled
def search(stack: Array) -> int:
    """Solve the loaded state. Gives the place in the stack of a solution, or -1 if there is none."""
    depth = 0
    while depth >= 0:
        band, cells = _settle(stack[depth])
        if cells == 0:
            break
        if cells < 0:
            depth -= 1
            continue
        cell = cells & -cells
        i = 9 * band
        while not stack[depth, i] & cell:
            i += 1
        for j in range(54):
            stack[depth + 1, j] = stack[depth, j]
        stack[depth, i] &= ~cell
        depth += 1
        stack[depth, i] = _fix(stack[depth, i], cell)
    return depth


@compiled
def complete(grid: Array) -> bool:
    """Fill the grid with some solution, if it has one."""
    stack = new_stack()
    load(stack, grid)
    depth = search(stack)
    if depth < 0:
        return False
    for cell in range(81):
        for digit in range(9):
            if stack[depth, 9 * (cell // 27) + digit] >> cell % 27 & 1:
                grid[cell] = digit + 1
    return True
