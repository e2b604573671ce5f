"""What a person does on the grid, compiled. Nothing here guesses or looks at the solution.

`grid[a]` has bit `b` set while the cell of items `a` and `b` holds no cross. Within its own category an
item has only its own bit. A cell is ticked when it is the last open one of its line in a block.
"""

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import compiled

from .clues import Kind

Numbers = NDArray[np.int64]

EASY, MEDIUM, HARD = range(3)
CONTRADICTION, STUCK, SOLVED = range(3)


@compiled
def _count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def _block(item: int, size: int) -> int:
    return ((1 << size) - 1) << (item - item % size)


@compiled
def _keep(grid: Numbers, a: int, allowed: int) -> None:
    """Cross out all of `a`'s cells but the allowed ones."""
    lost = grid[a] & ~allowed
    if lost:
        grid[a] &= allowed
        for b in range(len(grid)):
            if lost >> b & 1:
                grid[b] &= ~(1 << a)


@compiled
def _cross(grid: Numbers, a: int, b: int) -> None:
    _keep(grid, a, ~(1 << b))


@compiled
def tick(grid: Numbers, size: int, a: int, b: int) -> None:
    _keep(grid, a, ~_block(b, size) | 1 << b)


@compiled
def _either_or(grid: Numbers, size: int, a: int, b: int, c: int, grade: int) -> None:
    _cross(grid, b, c)
    if b // size == c // size:
        _keep(grid, a, ~_block(b, size) | 1 << b | 1 << c)
    if not grid[a] >> b & 1:
        tick(grid, size, a, c)
    if not grid[a] >> c & 1:
        tick(grid, size, a, b)
    if grade >= MEDIUM:
        # Both cases: what fits neither alternative does not fit `a`.
        _keep(grid, a, grid[b] | grid[c])


@compiled
def _on_the_scale(grid: Numbers, size: int, a: int, b: int, least: int, most: int, grade: int) -> None:
    """`b` lies from `least` to `most` places after `a`, and not at the same place."""
    _cross(grid, a, b)
    first = len(grid) - size
    for_a = for_b = ~_block(first, size)
    always_taken = -1
    for p in range(first, len(grid)):
        for q in range(first, len(grid)):
            if p != q and least <= q - p <= most and grid[a] >> p & 1 and grid[b] >> q & 1:
                for_a |= 1 << p
                for_b |= 1 << q
                always_taken &= 1 << p | 1 << q
    _keep(grid, a, for_a)
    _keep(grid, b, for_b)
    if grade >= HARD:
        # Squeeze: a place that one of the two must take is closed to whatever belongs to neither.
        for other in range(first):
            if not (grid[a] | grid[b]) >> other & 1:
                _keep(grid, other, ~always_taken)


@compiled
def _read_clues(grid: Numbers, size: int, clues: Numbers, grade: int) -> None:
    for row in range(len(clues)):
        kind, steps = clues[row, 0], clues[row, 1]
        a, b, c, d = clues[row, 2], clues[row, 3], clues[row, 4], clues[row, 5]
        if kind == Kind.IS.value:
            tick(grid, size, a, b)
        elif kind == Kind.EITHER_OR.value:
            _either_or(grid, size, a, b, c, grade)
        elif kind == Kind.PAIRS.value:
            _either_or(grid, size, a, c, d, grade)
            _either_or(grid, size, b, c, d, grade)
            _either_or(grid, size, c, a, b, grade)
            _either_or(grid, size, d, a, b, grade)
        elif kind == Kind.BEFORE.value:
            _on_the_scale(grid, size, a, b, 1, size, grade)
        elif kind == Kind.DIFFERENCE.value:
            _on_the_scale(grid, size, a, b, steps, steps, grade)
        elif kind == Kind.NEXT_TO.value:
            _on_the_scale(grid, size, a, b, -1, 1, grade)
        else:
            for i in range(3, 6):
                if clues[row, i] >= 0:
                    for j in range(2, i):
                        _cross(grid, clues[row, i], clues[row, j])


@compiled
def _carry_over(grid: Numbers, size: int, grade: int) -> None:
    """An item shares its ticked partner's crosses; from medium on, those common to all its candidates."""
    for a in range(len(grid)):
        for first in range(0, len(grid), size):
            candidates = grid[a] & _block(first, size)
            ticked = candidates & (candidates - 1) == 0
            if ticked or grade >= MEDIUM:
                allowed = 0
                for b in range(first, first + size):
                    if candidates >> b & 1:
                        allowed |= grid[b]
                        if ticked:
                            _keep(grid, b, grid[a])
                _keep(grid, a, allowed)


@compiled
def _close_groups(grid: Numbers, size: int) -> None:
    """Two or three items of a category that have as many candidates between them take them from the rest."""
    for group in range(1 << size):
        members = _count(group)
        if 2 <= members <= 3:
            for first in range(0, len(grid), size):
                candidates = 0
                for i in range(size):
                    if group >> i & 1:
                        candidates |= grid[first + i]
                for other in range(0, len(grid), size):
                    taken = candidates & _block(other, size)
                    if other != first and _count(taken) == members:
                        for i in range(size):
                            if not group >> i & 1:
                                _keep(grid, first + i, ~taken)


@compiled
def deduce(grid: Numbers, size: int, clues: Numbers, grade: int) -> int:
    """Mark all that follows by techniques up to `grade`. A clue's row is kind, steps and four items or -1."""
    using = EASY
    marks = -1
    while using <= grade:
        _read_clues(grid, size, clues, using)
        _carry_over(grid, size, using)
        if using == HARD:
            _close_groups(grid, size)
        # Bits are only ever cleared, so the sum changes whenever the grid does.
        before, marks = marks, 0
        for a in range(len(grid)):
            if grid[a] == 0:
                return CONTRADICTION
            marks += grid[a]
        using = using + 1 if marks == before else EASY
    for a in range(len(grid)):
        if _count(grid[a]) * size > len(grid):
            return STUCK
    return SOLVED
