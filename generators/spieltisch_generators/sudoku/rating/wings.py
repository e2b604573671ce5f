"""Wings of every size, from the XY-wing to the UVWXYZ-wing.

The body is n cells of one unit with n + 1 digits between them, so it can do without one digit at most. The
tip is a cell with two of those digits, x and z, that sees every x of the body. If the tip is x, the body
must hold z. So a cell that sees every z of both is not z.
"""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.sudoku.board import note
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.rating.geometry import ALONE, PEERS, UNITS, seeing, strike_digit
from spieltisch_generators.sudoku.tables import LookupTables


@compiled
def wing(t: LookupTables, board: Array, grounds: Array, size: int, widest: int) -> bool:
    """Apply a wing with a body of `size` cells, each with at most `widest` digits. The tip is noted first."""
    tips, digits_of = np.empty(81, np.int64), np.empty(512, np.int64)
    tip_count = digits_of[0] = 0
    for cell in range(81):
        tips[tip_count] = cell
        tip_count += count(board[cell]) == 2
    for unit in range(27):
        usable = 0
        for place in range(9):
            usable |= (0 < count(board[UNITS[unit, place]]) <= widest) << place
        # The subsets in rising order, so that each can build on a smaller one.
        body = usable & -usable
        while body:
            digits = digits_of[body] = digits_of[body & body - 1] | board[UNITS[unit, lowest(body)]]
            for i in range(tip_count if count(body) == size and count(digits) == size + 1 else 0):
                if not board[tips[i]] & ~digits and _fold(t, board, grounds, unit, body, digits, tips[i]):
                    return True
            body = (body - usable) & usable
    return False


@subroutine
def _fold(t: LookupTables, board: Array, grounds: Array, unit: int, body: int, digits: int, tip: int) -> bool:
    bound = 0
    for digit in range(9):
        if board[tip] >> digit & 1:
            low, high = seeing(unit, board[81 + 9 * unit + digit] & body)
            bound |= (low & ALONE[tip, 0] | high & ALONE[tip, 1] != 0) << digit
    if not bound:
        return False
    # With both of the tip's digits bound, the body lacks one of them, and so holds all its others.
    held = digits if bound == board[tip] and count(body) > 2 else board[tip] & ~bound
    struck = False
    for digit in range(9):
        if held >> digit & 1:
            low, high = seeing(unit, board[81 + 9 * unit + digit] & body)
            if board[tip] >> digit & 1:
                low, high = low & PEERS[tip, 0], high & PEERS[tip, 1]
            struck |= strike_digit(t, board, digit, low, high)
    cell = tip
    for row in range(count(body) + 1 if struck else 0):
        if row:
            cell, body = UNITS[unit, lowest(body)], body & body - 1
        note(grounds, row, cell, board[cell])
    return struck
