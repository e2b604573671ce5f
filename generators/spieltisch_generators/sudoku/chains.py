"""Wings and chains. Each applies one step, and notes its grounds."""

import numpy as np

from spieltisch_generators.compiling import INT16, compiled
from spieltisch_generators.sudoku.board import BITS, HOMES, MEMBERS, clash, note, strike
from spieltisch_generators.sudoku.native import COUNT, LOWEST, Array

LONGEST = 8
"""The most strong links in a chain."""

# Which of a candidate's four needs may serve as a link.
CELLS, UNITS, BOTH = 0b0001, 0b1110, 0b1111


@compiled
def chain(board: Array, grounds: Array, strong: int, weak: int, longest: int) -> bool:
    """Apply the shortest chain. One of its two ends is true, so whatever clashes with both is false.

    A strong link is a need with two candidates: if one is false, the other is true. A weak link is any need:
    if one candidate is true, the others are false.
    """
    queue = np.empty((730, 4), INT16)
    reached = np.full(729, -1, INT16)
    first = last = -1
    for start in range(729):
        if not board[start // 9] >> start % 9 & 1:
            continue
        end = _follow(board, queue, reached, start, strong, weak, longest)
        if end >= 0:
            first, last, longest = start, queue[end, 0], queue[end, 3] - 1
            for row in range(longest + 1):
                note(grounds, row, queue[end, 1], board[queue[end, 1]])
                end = queue[end, 2]
    if first < 0:
        return False
    for candidate in range(729):
        if clash(candidate, first) and clash(candidate, last):
            strike(board, candidate // 9, 1 << candidate % 9)
    return True


@compiled
def _follow(board: Array, queue: Array, reached: Array, start: int, strong: int, weak: int, most: int) -> int:
    """Suppose `start` false and search breadth first. Gives the row of `queue` that ends a useful chain.

    A row holds a candidate that is then true, the strong link to it, the row before, and the chain's length.
    """
    head, tail = 0, _extend(board, queue, reached, start, strong, start, -1, 0)
    while head < tail:
        true, length = queue[head, 0], queue[head, 3]
        if length > most:
            break
        for home in range(4):
            need = HOMES[true, home]
            others = board[need] & ~BITS[true, home] if weak >> home & 1 else 0
            while others:
                false = MEMBERS[need, LOWEST[others]]
                others &= others - 1
                if clash(false, start):
                    return head
                if length < most:
                    tail = _extend(board, queue, reached, start, strong, false, head, tail)
        head += 1
    return -1


@compiled
def _extend(
    board: Array, queue: Array, reached: Array, start: int, strong: int, false: int, before: int, tail: int
) -> int:
    for home in range(4):
        need = HOMES[false, home]
        if strong >> home & 1 and COUNT[board[need]] == 2:
            true = MEMBERS[need, LOWEST[board[need] & ~BITS[false, home]]]
            if reached[true] != start:
                reached[true] = start
                queue[tail, 0], queue[tail, 1], queue[tail, 2] = true, need, before
                queue[tail, 3] = 1 if before < 0 else queue[before, 3] + 1
                tail += 1
    return tail


@compiled
def xyz_wing(board: Array, grounds: Array) -> bool:
    """A cell with xyz sees one with xz and one with yz. One of the three is z."""
    for pivot in range(81):
        if COUNT[board[pivot]] != 3:
            continue
        for one in range(81):
            if not _is_pincer(board, pivot, one):
                continue
            for other in range(one):
                if board[other] == board[one] or not _is_pincer(board, pivot, other):
                    continue
                shared, struck = board[one] & board[other], False
                for cell in range(81):
                    if _sees(cell, pivot) and _sees(cell, one) and _sees(cell, other):
                        struck |= strike(board, cell, shared)
                if struck:
                    for row, cell in enumerate((one, pivot, other)):
                        note(grounds, row, cell, board[cell])
                    return True
    return False


@compiled
def _is_pincer(board: Array, pivot: int, cell: int) -> bool:
    return bool(COUNT[board[cell]] == 2 and not board[cell] & ~board[pivot] and _sees(cell, pivot))


@compiled
def _sees(one: int, other: int) -> bool:
    return clash(9 * one, 9 * other)
