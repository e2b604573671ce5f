"""Loops and chains of any length, from all starts at once.

`follows[a, b]` says that if a is false, b is true. Each round lets it hold over one more strong link. A
candidate that clashes with both a and b is false. If all three share a need, the chain closes to a loop.
"""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.sudoku.board import strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.rating.geometry import CANDIDATES, NEEDS
from spieltisch_generators.sudoku.tables import LookupTables

IN_CELLS, IN_UNITS, ANYWHERE = 0b0001, 0b1110, 0b1111
"""Which of a candidate's four needs may serve as a link."""


@compiled
def sweep(
    t: LookupTables, board: Array, strong: int, weak: int, ratings: Array, floor: int, ceiling: int
) -> int:
    """Apply the easiest chains, and all others up to the rating `floor`. Gives the highest rating, or 0.

    `ratings` has a row for each number of strong links, with the rating of a loop and of an open chain.
    """
    nodes, pairs = np.empty(CANDIDATES, np.int64), np.empty((324, 2), np.int64)
    size, links = _find_links(t, board, strong, nodes, pairs)
    clashes = np.empty((729, 34), np.int64)
    targets = _find_clashes(t, board, weak, nodes, clashes)
    width = (size + 31) // 32 * 32
    follows, implies = np.zeros((size, width), np.uint8), np.zeros((size, width), np.uint8)
    hardest = 0
    for length in range(1, len(ratings)):
        if ratings[length, 0] > ceiling or not _lengthen(
            follows, implies, pairs, links, clashes, targets, nodes
        ):
            break
        for is_open in range(2):
            rating = ratings[length, is_open]
            for row in range(targets if rating <= ceiling else 0):
                if _is_refuted(follows, clashes, row, is_open):
                    strike(t, board, clashes[row, 0] >> 4, 1 << (clashes[row, 0] & 15))
                    clashes[row, 1] = -abs(clashes[row, 1])
                    hardest, ceiling = max(hardest, rating), min(ceiling, max(floor, rating))
    return hardest


@subroutine
def _find_links(t: LookupTables, board: Array, strong: int, nodes: Array, pairs: Array) -> tuple[int, int]:
    """Number the candidates that have a strong link, and write the links. Gives the count of each."""
    for candidate in range(CANDIDATES):
        nodes[candidate] = -1
    size = links = 0
    for need in range(0 if strong & IN_CELLS else 81, 324 if strong & IN_UNITS else 81):
        left = board[need]
        if count(left) != 2:
            continue
        for end in range(2):
            candidate, left = t.members[need, lowest(left)], left & left - 1
            if nodes[candidate] < 0:
                nodes[candidate], size = size, size + 1
            pairs[links, end] = nodes[candidate]
        links += 1
    return size, links


@subroutine
def _find_clashes(t: LookupTables, board: Array, weak: int, nodes: Array, clashes: Array) -> int:
    """Write a row for each candidate: itself, the row's length, and `4 * node + need` for each clash."""
    rows = 0
    for cell in range(81):
        digits = board[cell]
        while digits:
            candidate, digits, end = 16 * cell + lowest(digits), digits & digits - 1, 2
            for i in range(4):
                left = board[NEEDS[candidate, i]] if weak >> i & 1 else 0
                while left:
                    other, left = t.members[NEEDS[candidate, i], lowest(left)], left & left - 1
                    clashes[rows, end] = 4 * nodes[other] + i
                    end += other != candidate and nodes[other] >= 0
            clashes[rows, 0], clashes[rows, 1] = candidate, end
            rows += 1
    return rows


@subroutine
def _lengthen(
    follows: Array, implies: Array, pairs: Array, links: int, clashes: Array, targets: int, nodes: Array
) -> bool:
    """`implies[a, b]` says that if a is true, so is b. Whether anything new follows."""
    width = follows.shape[1]
    for row in range(targets):
        true = nodes[clashes[row, 0]]
        if true >= 0:
            implies[true, true] = 1
            for i in range(2, abs(clashes[row, 1])):
                false = clashes[row, i] >> 2
                for node in range(width):
                    implies[true, node] |= follows[false, node]
    news = np.uint8(0)
    for i in range(2 * links):
        false, true = pairs[i // 2, i % 2], pairs[i // 2, 1 - i % 2]
        for node in range(width):
            news |= implies[true, node] & ~follows[false, node]
            follows[false, node] |= implies[true, node]
    return bool(news)


@subroutine
def _is_refuted(follows: Array, clashes: Array, row: int, is_open: int) -> bool:
    """A row with a negative length has been refuted before."""
    for i in range(2, clashes[row, 1]):
        for j in range(i + 1 - is_open, clashes[row, 1]):
            one, other = clashes[row, i], clashes[row, j]
            if not is_open and (one ^ other) & 3:
                break
            if follows[one >> 2, other >> 2]:
                return True
    return False
