"""Steps that rest on the puzzle having one solution: unique rectangles and loops, and bivalue graves.

A deadly pattern is a set of candidates that could be filled in two ways or in none. So one of the other
candidates in its cells, an escape, is true. The grounds are the pattern's cells, each with its digits. Where
the conclusion needs a unit, a row for that follows, and then the needs in it that take part.
"""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, int64, subroutine
from spieltisch_generators.sudoku.board import ANY, note, strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.rating.geometry import NEEDS, PEERS, UNITS, strike_digit
from spieltisch_generators.sudoku.tables import LookupTables

NONE, ONE_CELL, ONE_DIGIT, LOCKED, SUBSET = range(5)
"""What the escapes have in common. `SUBSET` is a pair, and each further cell of the subset adds one."""


@compiled
def loop(t: LookupTables, board: Array, grounds: Array, length: int) -> int:
    """Apply a loop of cells with the same two digits, two in each row, column and box that it touches."""
    path, tried = np.empty(length, np.int64), np.empty(length, np.int64)
    for start in range(81):
        pair = board[start]
        depth, path[0], tried[1] = int(count(pair) == 2), start, 0
        while depth:
            # It runs along rows and columns in turn.
            line = NEEDS[16 * path[depth - 1], 2 - depth % 2]
            left = board[line + lowest(pair)] & board[line + lowest(pair & pair - 1)] & ~tried[depth]
            if not left:
                depth -= 1
                continue
            tried[depth] |= left & -left
            path[depth] = cell = t.members[line, lowest(left)] >> 4
            wide, fits = 0, True
            for i in range(depth + 1):
                wide += board[path[i]] != pair
                # Cells an even number of steps apart would get the same digit.
                fits &= i == depth or not (
                    path[i] == cell or ((depth - i) % 2 == 0 and t.sees[path[i], cell])
                )
            if not fits or wide > 2:
                continue
            if depth < length - 1:
                depth += 1
                tried[depth] = 0
                continue
            boxes = 0
            for i in range(length):
                boxes ^= 1 << NEEDS[16 * path[i], 3] // 9
                note(grounds, i, path[i], pair)
            form = _escape(t, board, grounds, length) if cell % 9 == start % 9 and not boxes else NONE
            if form:
                return form
    return NONE


@compiled
def grave(t: LookupTables, board: Array, grounds: Array) -> int:
    """Apply a grave: but for the escapes, each cell has two digits and each digit two places in a unit."""
    left = np.zeros(324, np.int64)
    rows = 0
    for cell in range(81):
        digits = board[cell]
        for digit in range(9 if count(digits) > 2 else 0):
            spare = True
            for i in range(1, 4):
                spare &= count(board[NEEDS[16 * cell + digit, i]]) > 2
            digits &= ~(spare << digit)
        if not board[cell]:
            continue
        if count(digits) != 2:
            return NONE
        for i in range(1, 4):
            left[NEEDS[16 * cell + lowest(digits), i]] += 1
            left[NEEDS[16 * cell + lowest(digits & digits - 1), i]] += 1
        note(grounds, rows, cell, digits)
        rows += 1
    for need in range(81, 324):
        if board[need] and left[need] != 2:
            return NONE
    return _escape(t, board, grounds, rows)


@subroutine
def _escape(t: LookupTables, board: Array, grounds: Array, rows: int) -> int:
    """Remove what no escape allows, from the pattern in the first rows of `grounds`."""
    cells = digits = first = last = 0
    low = high = -1
    for row in range(rows):
        cell = grounds[row, 0]
        escapes = board[cell] & ~grounds[row, 1]
        if escapes:
            first, last = first if cells else row, row
            cells, digits = cells + 1, digits | escapes
            low, high = low & PEERS[cell, 0], high & PEERS[cell, 1]
    one, other = grounds[first, 0], grounds[last, 0]
    if cells == 1:
        strike(t, board, one, grounds[first, 1])
        return ONE_CELL
    if count(digits) == 1:
        return ONE_DIGIT if strike_digit(t, board, lowest(digits), low, high) else NONE
    for i in range(1, 4 if cells == 2 else 0):
        base = int64(NEEDS[16 * one, i])
        if base != NEEDS[16 * other, i]:
            continue
        unit, both = base // 9 - 9, t.bits[one, i - 1] | t.bits[other, i - 1]
        note(grounds, rows, base, int64(ANY))
        for digit in range(9):
            # One of the two cells takes this digit, so the other takes an escape.
            if (grounds[first, 1] & grounds[last, 1]) >> digit & 1 and board[base + digit] == both:
                note(grounds, rows + 1, base + digit, both)
                strike(t, board, one, grounds[first, 1] & ~(1 << digit))
                strike(t, board, other, grounds[last, 1] & ~(1 << digit))
                return LOCKED
        size = _subset(t, board, grounds, rows + 1, unit, both, digits)
        if size:
            return SUBSET + size - 1
    return NONE


@subroutine
def _subset(
    t: LookupTables, board: Array, grounds: Array, row: int, unit: int, both: int, escapes: int
) -> int:
    """Two cells with escapes act as one in a naked subset of their unit. Gives how many others it has."""
    others = 0
    for place in range(9):
        others |= (board[UNITS[unit, place]] != 0) << place
    others &= ~both
    for size in range(1, count(others)):
        chosen = others
        while chosen:
            digits = escapes
            for place in range(9 if count(chosen) == size else 0):
                digits |= board[UNITS[unit, place]] * (chosen >> place & 1)
            struck, noted = False, row
            for place in range(9 if count(chosen) == size and count(digits) == size + 1 else 0):
                cell = int64(UNITS[unit, place])
                if chosen >> place & 1:
                    note(grounds, noted, cell, board[cell])
                    noted += 1
                elif others >> place & 1:
                    struck |= strike(t, board, cell, digits)
            if struck:
                return size
            chosen = (chosen - 1) & others
    return 0
