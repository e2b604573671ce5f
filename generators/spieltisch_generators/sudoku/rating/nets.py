"""Forcing chains and nets: suppose a candidate true, and follow what that forces until a need is empty.

A fact is `2 * candidate + truth`. A trail has a row for each fact, in the order in which they were found.
"""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, int64, subroutine
from spieltisch_generators.sudoku.board import strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.patterns import intersection, subset
from spieltisch_generators.sudoku.rating.geometry import CANDIDATES, NEEDS
from spieltisch_generators.sudoku.tables import LookupTables

NISHIO, STATIC, DYNAMIC, WITH_PATTERNS = range(4)
"""What may be concluded: any single of the one digit; the other of two candidates; any single; and also what
intersections, pairs and X-wings remove."""

FACT, NEED, CAUSE_COUNT, CAUSES = range(4)
"""A trail's columns. A fact follows in a need, or by a pattern if that is -1. Its causes are earlier rows."""
END = 2 * 729
"""The trail's last row is the contradiction. It has no fact, and its need is the one that is left empty."""
CONTRADICTIONS = 12
"""So many are compared for the shortest, before a net is left."""


def new_trail() -> Array:
    return np.empty((END + 1, CAUSES + 18), np.int64)


@compiled
def suppose(t: LookupTables, board: Array, candidate: int, kind: int, trail: Array, grounds: Array) -> int:
    """Gives how many facts the shortest contradiction takes, or 0 if none is found."""
    left, rows = board.copy(), np.full(2 * CANDIDATES, -1, np.int16)
    trail[0, FACT], trail[0, CAUSE_COUNT], rows[2 * candidate + 1] = 2 * candidate + 1, 0, 0
    head, tail, best, contradictions = 0, 1, 0, 0
    while head < tail and (kind == STATIC or contradictions < CONTRADICTIONS):
        known, is_true = trail[head, FACT] >> 1, trail[head, FACT] & 1
        if not is_true:
            strike(t, left, known >> 4, 1 << (known & 15))
        for i in range(kind == NISHIO, 4):
            need = int64(NEEDS[known, i])
            if not left[need]:
                trail[tail, CAUSE_COUNT] = 0
                _add_causes(t, trail, rows, tail, need, board[need])
                size, contradictions = _size(trail, tail, kind), contradictions + 1
                if not best or size < best:
                    best, trail[END, NEED] = size, need
                    for column in range(CAUSE_COUNT, CAUSES + trail[tail, CAUSE_COUNT]):
                        trail[END, column] = trail[tail, column]
            is_single = count(left[need]) == 1 and (kind != STATIC or count(board[need]) == 2)
            others = left[need] if is_true or is_single else 0
            while others:
                other, others = t.members[need, lowest(others)], others & others - 1
                fact = 2 * other + 1 - is_true
                if other == known or rows[fact] >= 0:
                    continue
                trail[tail, FACT], trail[tail, NEED] = fact, need
                trail[tail, CAUSE_COUNT], trail[tail, CAUSES] = is_true, head
                _add_causes(t, trail, rows, tail, need, 0 if is_true else board[need] & ~left[need])
                rows[fact], tail = tail, tail + 1
        head += 1
        if head == tail and kind == WITH_PATTERNS and not best:
            tail = _add_pattern(t, board, left, trail, rows, tail, grounds)
    return best


@subroutine
def _add_causes(t: LookupTables, trail: Array, rows: Array, row: int, need: int, gone: int) -> None:
    while gone:
        trail[row, CAUSES + trail[row, CAUSE_COUNT]] = rows[2 * t.members[need, lowest(gone)]]
        trail[row, CAUSE_COUNT] += 1
        gone &= gone - 1


@subroutine
def _size(trail: Array, row: int, kind: int) -> int:
    """The facts that lead to a row. Static chains count each for itself, also where they begin alike."""
    ways, size = np.zeros(row + 1, np.int64), -1
    ways[row] = 1
    for later in range(row, -1, -1):
        if ways[later]:
            size += ways[later] if kind == STATIC else 1
            for i in range(trail[later, CAUSE_COUNT]):
                ways[trail[later, CAUSES + i]] += ways[later] if kind == STATIC else 1
    return size


@subroutine
def _add_pattern(
    t: LookupTables, board: Array, left: Array, trail: Array, rows: Array, tail: int, grounds: Array
) -> int:
    """Add what the easiest pattern removes from the candidates that are left. Gives the trail's length."""
    after = left.copy()
    # The two directions of an intersection, then the three kinds of subset.
    for i in range(5):
        if intersection(t, after, grounds, i) if i < 2 else subset(t, after, grounds, i - 2, int64(2)):
            break
    for cell in range(81):
        gone = left[cell] & ~after[cell]
        while gone:
            fact, gone = 2 * (16 * cell + lowest(gone)), gone & gone - 1
            trail[tail, FACT], trail[tail, NEED], trail[tail, CAUSE_COUNT] = fact, -1, 0
            for row in range(1 if grounds[1, 0] < 0 else 2):
                need = grounds[row, 0]
                _add_causes(t, trail, rows, tail, need, board[need] & ~grounds[row, 1])
            rows[fact], tail = tail, tail + 1
    return tail
