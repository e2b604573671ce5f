"""The steps up to 4.0: singles, intersections, pairs, triples and small fish. Most puzzles need no more."""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.sudoku.board import place, place_singles
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.patterns import intersection, subset
from spieltisch_generators.sudoku.rating.scale import RatedStep
from spieltisch_generators.sudoku.tables import BOX_TO_LINE, FISH, HIDDEN, LINE_TO_BOX, NAKED, LookupTables

LAST_CELLS, SINGLES, DIRECT_POINTING, DIRECT_SUBSET, INTERSECTION, SUBSET = range(6)
_STEPS = {
    RatedStep("hidden_single", 10): (LAST_CELLS, 0, 0),
    RatedStep("hidden_single", 12): (SINGLES, 243, 324),
    RatedStep("hidden_single", 15): (SINGLES, 81, 243),
    RatedStep("direct_pointing", 17): (DIRECT_POINTING, 0, 0),
    RatedStep("direct_hidden_pair", 20): (DIRECT_SUBSET, 0, 2),
    RatedStep("naked_single", 23): (SINGLES, 0, 81),
    RatedStep("direct_hidden_triple", 25): (DIRECT_SUBSET, 0, 3),
    RatedStep("pointing", 26): (INTERSECTION, BOX_TO_LINE, 0),
    RatedStep("claiming", 28): (INTERSECTION, LINE_TO_BOX, 0),
    RatedStep("naked_pair", 30): (SUBSET, NAKED, 2),
    RatedStep("x_wing", 32): (SUBSET, FISH, 2),
    RatedStep("hidden_pair", 34): (SUBSET, HIDDEN, 2),
    RatedStep("naked_triple", 36): (SUBSET, NAKED, 3),
    RatedStep("swordfish", 38): (SUBSET, FISH, 3),
    RatedStep("hidden_triple", 40): (SUBSET, HIDDEN, 3),
}
"""Each with its search and two arguments. A claiming that places a digit (1.9) is always a pointing too."""
STEPS = tuple(_STEPS)
SEARCHES = np.array(list(_STEPS.values()))
SOLVED = 1 << len(STEPS)


@compiled
def settle(t: LookupTables, board: Array, grounds: Array, used: int) -> int:
    """Take the easiest step while there is one. Adds to `used` a bit for each of `STEPS`, and `SOLVED`."""
    step = 0
    while step < len(SEARCHES):
        search, one, other = SEARCHES[step, 0], SEARCHES[step, 1], SEARCHES[step, 2]
        if search == LAST_CELLS:
            helped = _last_cells(t, board)
        elif search == SINGLES:
            helped = place_singles(t, board, one, other) > 0
        elif search == DIRECT_POINTING:
            helped = _direct_pointing(t, board)
        elif search == DIRECT_SUBSET:
            helped = _direct_subset(t, board, other)
        elif search == INTERSECTION:
            helped = intersection(t, board, grounds, one)
        else:
            helped = subset(t, board, grounds, one, other)
        if helped:
            used |= 1 << step
            step = 0
            continue
        if step == 0:
            left = 0
            for cell in range(81):
                left |= board[cell]
            if not left:
                return used | SOLVED
        step += 1
    return used


@subroutine
def _last_cells(t: LookupTables, board: Array) -> bool:
    """Fill each unit that has one empty cell."""
    placed = False
    for first in range(81, 324, 9):
        empty = 0
        for digit in range(9):
            empty |= board[first + digit]
        if count(empty) == 1:
            placed = place_singles(t, board, first, first + 9) > 0
    return placed


@subroutine
def _direct_pointing(t: LookupTables, board: Array) -> bool:
    """Place a digit for which a pointing leaves one cell in another box."""
    # By line, so that the three boxes which a line crosses follow each other.
    crossings = t.crossings[LINE_TO_BOX]
    for first in range(0, 54, 3):
        for digit in range(9):
            points, single = False, -1
            for i in range(first, first + 3):
                need = crossings[i, 1] + digit
                beside = board[need] & ~crossings[i, 3]
                if board[need] and not beside:
                    points = True
                elif count(beside) == 1:
                    single = t.members[need, lowest(beside)]
            if points and single >= 0:
                place(t, board, single)
                return True
    return False


@subroutine
def _direct_subset(t: LookupTables, board: Array, size: int) -> bool:
    """Place a digit for which a hidden pair or triple leaves one cell in its unit."""
    for first in range(81, 324, 9):
        small = 0
        for digit in range(9):
            small |= (0 < count(board[first + digit]) <= size) << digit
        chosen = small
        while chosen:
            if count(chosen) == size:
                taken, rest = 0, chosen
                while rest:
                    taken |= board[first + lowest(rest)]
                    rest &= rest - 1
                for need in range(first, first + 9 * (count(taken) == size)):
                    if count(board[need] & ~taken) == 1:
                        place(t, board, t.members[need, lowest(board[need] & ~taken)])
                        return True
            chosen = (chosen - 1) & small
    return False
