"""Wings and chains. Each applies one step, and notes its grounds."""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled
from spieltisch_generators.sudoku.board import note, strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables

LONGEST = 8
"""The most strong links in a chain."""

# Which of a candidate's needs may serve as a link: the first is its cell's, and the others are its units'.
CELLS, UNITS, BOTH = 0b000001, 0b111110, 0b111111


@compiled
def _home(t: LookupTables, candidate: int, i: int) -> tuple[int, int]:
    """One of a candidate's needs, and its bit there."""
    cell, digit = candidate >> 4, candidate & 15
    return (t.homes[cell, i - 1] + digit, t.bits[cell, i - 1]) if i else (cell, 1 << digit)


@compiled
def _clash(t: LookupTables, one: int, other: int) -> bool:
    """Whether two candidates exclude each other."""
    if one >> 4 == other >> 4:
        return one != other
    return bool(one & 15 == other & 15 and t.sees[one >> 4, other >> 4])


@compiled
def chain(t: LookupTables, board: Array, grounds: Array, strong: int, weak: int, longest: int) -> bool:
    """Apply the shortest chain. One of its two ends is true, so whatever clashes with both is false.

    A strong link is a need with two candidates: if one is false, the other is true. A weak link is any need:
    if one candidate is true, the others are false.
    """
    queue = np.empty((16 * t.cells + 1, 4), np.int64)
    reached = np.zeros(16 * t.cells, np.int64)
    first = last = -1
    for start in range(16 * t.cells):
        if not board[start >> 4] >> (start & 15) & 1:
            continue
        end = _follow(t, board, queue, reached, start, strong, weak, longest)
        if end:
            first, last, longest = start, queue[end, 0], queue[end, 3] - 1
            for row in range(longest + 1):
                note(grounds, row, queue[end, 1], board[queue[end, 1]])
                end = queue[end, 2]
    if first < 0:
        return False
    for candidate in range(16 * t.cells):
        if _clash(t, candidate, first) and _clash(t, candidate, last):
            strike(t, board, candidate >> 4, 1 << (candidate & 15))
    return True


@compiled
def _follow(
    t: LookupTables, board: Array, queue: Array, reached: Array, start: int, strong: int, weak: int, most: int
) -> int:
    """Suppose `start` false and search breadth first. Gives the row that ends a useful chain, or 0.

    A row of `queue` holds a candidate that is then true, the strong link to it, the row before, and the
    chain's length. Row 0 is the chain of no length.
    """
    queue[0, 3] = 0
    head, tail = 0, 1
    while head < tail and queue[head, 3] <= most:
        true, length = queue[head, 0] if head else start, queue[head, 3]
        for i in range(t.degree[true >> 4] + 1 if head else 1):
            need, bit = _home(t, true, i)
            others = bit if not head else board[need] & ~bit if weak >> i & 1 else 0
            while others:
                false = t.members[need, lowest(others)]
                others &= others - 1
                if _clash(t, false, start):
                    return head
                for j in range(t.degree[false >> 4] + 1 if length < most else 0):
                    link, own = _home(t, false, j)
                    if strong >> j & 1 and count(board[link]) == 2:
                        forced = t.members[link, lowest(board[link] & ~own)]
                        if reached[forced] != start + 1:
                            reached[forced] = start + 1
                            queue[tail, 0], queue[tail, 1] = forced, link
                            queue[tail, 2], queue[tail, 3] = head, length + 1
                            tail += 1
        head += 1
    return 0


@compiled
def xyz_wing(t: LookupTables, board: Array, grounds: Array) -> bool:
    """A cell with xyz sees one with xz and one with yz. One of the three is z."""
    for pivot in range(t.cells):
        if count(board[pivot]) != 3:
            continue
        for one in range(t.cells):
            if not _is_pincer(t, board, pivot, one):
                continue
            for other in range(one):
                if board[other] == board[one] or not _is_pincer(t, board, pivot, other):
                    continue
                shared, struck, wing = board[one] & board[other], False, (one, pivot, other)
                for cell in range(t.cells):
                    seen = t.sees[cell, pivot] and t.sees[cell, one] and t.sees[cell, other]
                    if seen and cell != pivot and cell != one and cell != other:
                        struck |= strike(t, board, cell, shared)
                if struck:
                    for row in range(3):
                        note(grounds, row, wing[row], board[wing[row]])
                    return True
    return False


@compiled
def _is_pincer(t: LookupTables, board: Array, pivot: int, cell: int) -> bool:
    return bool(count(board[cell]) == 2 and not board[cell] & ~board[pivot] and t.sees[cell, pivot])
