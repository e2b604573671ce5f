"""The compiled search: lay mines, deduce as a player does, and move a mine where deduction is stuck.

Cells are indexes into a flat grid with a rim of two cells, so that no step needs a bounds check.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import compiled
from spieltisch_generators.minefield.field import Cell, Field, Step
from spieltisch_generators.splitmix import Stream, below

Ints = NDArray[np.int64]

RIM = 2
COVERED, OPEN, PEGGED, OUTSIDE = range(4)
ALONE = -1
"""The partner of a number that settles its neighbours without one."""

FRESH_WORK = 150_000
"""Cells spent on laying whole fields anew. That is unbiased, whereas moving mines tends to clump them."""
MOST_WORK = 60_000_000
"""Cells spent before the search gives up."""


class FieldArrays(NamedTuple):
    stride: int
    cells: Ints
    ring: Ints
    """The offsets of the eight neighbours."""
    mine: Ints
    number: Ints
    state: Ints
    covered: Ints
    """How many neighbours are neither open nor pegged."""
    missing: Ints
    """How many neighbouring mines have no peg yet."""
    steps: Ints
    """The deductions made, each as a number and its partner."""


class Survey:
    """Deduction on one field."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        stride = width + 2 * RIM
        size = stride * (height + 2 * RIM)
        cells = np.arange(size, dtype=np.int64).reshape(-1, stride)[RIM:-RIM, RIM:-RIM].flatten()
        ring = np.array([dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy], np.int64)
        mine, number, state, covered, missing = np.zeros((5, size), np.int64)
        steps = np.zeros((size, 2), np.int64)
        self._grid = FieldArrays(stride, cells, ring, mine, number, state, covered, missing, steps)

    @classmethod
    def of(cls, field: Field) -> "Survey":
        survey = cls(field.width, field.height)
        for mine in field.mines:
            _toggle(survey._grid, survey._index(mine))
        return survey

    def lay(self, mines: int, chance: Stream) -> Field | None:
        """Fill an empty survey with a field that deduction clears, unless the search gives up."""
        grid = self._grid
        start = _lay(grid, mines, chance)
        if start < 0:
            return None
        others = [cell for cell in np.flatnonzero(_starts(grid, start)).tolist() if cell != start]
        laid = np.flatnonzero(grid.mine).tolist()
        return Field(self._width, self._height, self._cells(laid), self._cells([start, *others]))

    def starts(self, start: Cell) -> set[Cell]:
        """The cells without a number from which deduction opens `start`."""
        return set(self._cells(np.flatnonzero(_starts(self._grid, self._index(start))).tolist()))

    def steps(self, start: Cell) -> Iterable[Step]:
        """As far as deduction gets from `start`."""
        grid = self._grid
        count = _deduce(grid, self._index(start), np.zeros_like(grid.mine))
        numbers, partners = grid.steps[:count].T.tolist()
        cells = _cells_by_index(self._width, self._height)
        return zip(self._cells(numbers), map(cells.get, partners), strict=True)

    def _index(self, cell: Cell) -> int:
        return (cell[1] + RIM) * self._grid.stride + cell[0] + RIM

    def _cells(self, indexes: Iterable[int]) -> list[Cell]:
        cells = _cells_by_index(self._width, self._height)
        return [cells[index] for index in indexes]


@lru_cache(maxsize=8)
def _cells_by_index(width: int, height: int) -> dict[int, Cell]:
    return {(y + RIM) * (width + 2 * RIM) + x + RIM: (x, y) for y in range(height) for x in range(width)}


@compiled
def _toggle(grid: FieldArrays, cell: int) -> None:
    change = 1 - 2 * grid.mine[cell]
    grid.mine[cell] += change
    for offset in grid.ring:
        grid.number[cell + offset] += change


@compiled
def _near(stride: int, a: int, b: int) -> bool:
    gap = abs(a - b)
    return gap <= 1 or stride - 1 <= gap <= stride + 1


@compiled
def _deduce(grid: FieldArrays, start: int, goal: Ints) -> int:
    """Deduce from `start` and count the steps, or give -1 as soon as a `goal` cell is proven safe."""
    stride, cells, ring, _, number, state, covered, missing, steps = grid
    state[:] = OUTSIDE
    for cell in cells:
        state[cell] = COVERED
        missing[cell] = number[cell]
        covered[cell] = 8
    for cell in range(stride + 1, len(state) - stride - 1):
        if state[cell] == OUTSIDE:
            for offset in ring:
                covered[cell + offset] -= 1

    # Numbers whose neighbours have changed. Those that settle nothing alone go on to wait for a partner.
    changed = np.empty(9 * len(cells) + 1, np.int64)
    waiting = np.empty(len(state), np.int64)
    waits = np.zeros(len(state), np.bool_)
    found = np.empty((16, 2), np.int64)
    found[0, 0], found[0, 1] = start, OPEN
    found_count, changed_count, waiting_count, count = 1, 0, 0, 0
    while True:
        for k in range(found_count):
            cell, verdict = found[k, 0], found[k, 1]
            if goal[cell]:
                return -1
            state[cell] = verdict
            changed[changed_count] = cell
            changed_count += 1
            for offset in ring:
                other = cell + offset
                covered[other] -= 1
                missing[other] -= verdict == PEGGED
                if state[other] == OPEN:
                    changed[changed_count] = other
                    changed_count += 1
        found_count, partner = 0, ALONE
        if changed_count:
            changed_count -= 1
            cell = changed[changed_count]
            if state[cell] != OPEN or covered[cell] == 0:
                continue
            if missing[cell] == 0 or missing[cell] == covered[cell]:
                for offset in ring:
                    if state[cell + offset] == COVERED:
                        found[found_count, 0] = cell + offset
                        found[found_count, 1] = PEGGED if missing[cell] else OPEN
                        found_count += 1
            elif not waits[cell]:
                waits[cell] = True
                waiting[waiting_count] = cell
                waiting_count += 1
        elif waiting_count:
            cell = waiting[waiting_count - 1]
            if covered[cell]:
                partner, found_count = _pair(grid, cell, found)
            if found_count == 0:
                waiting_count -= 1
                waits[cell] = False
        else:
            return count
        if found_count:
            steps[count, 0], steps[count, 1] = cell, partner
            count += 1


@compiled
def _pair(grid: FieldArrays, cell: int, found: Ints) -> tuple[int, int]:
    """A partner with which `cell` settles something, and how many verdicts that puts into `found`.

    If one number lacks more mines than the other by as many as it has cells of its own, then those are
    all mines, and the other's own cells are all safe.
    """
    stride, _, ring, _, _, state, covered, missing, _ = grid
    for row in range(cell - 2 * stride, cell + 3 * stride, stride):
        for partner in range(row - 2, row + 3):
            if state[partner] != OPEN or covered[partner] == 0:
                continue
            shared = 0
            for offset in ring:
                shared += state[cell + offset] == COVERED and _near(stride, cell + offset, partner)
            if shared == 0 or covered[cell] + covered[partner] == 2 * shared:
                continue
            for more, fewer in ((cell, partner), (partner, cell)):
                if missing[more] - missing[fewer] == covered[more] - shared:
                    count = 0
                    for own, other, verdict in ((more, fewer, PEGGED), (fewer, more, OPEN)):
                        for offset in ring:
                            if state[own + offset] == COVERED and not _near(stride, own + offset, other):
                                found[count, 0], found[count, 1] = own + offset, verdict
                                count += 1
                    return partner, count
    return ALONE, 0


@compiled
def _cleared(grid: FieldArrays) -> bool:
    for cell in grid.cells:  # noqa: SIM110 (numba has no generator expressions)
        if grid.state[cell] == COVERED and not grid.mine[cell]:
            return False
    return True


@compiled
def _lay(grid: FieldArrays, mines: int, chance: Stream) -> int:
    """Lay mines so that deduction clears the field from a random start. Gives that start, or -1."""
    area = len(grid.cells)
    start = grid.cells[below(chance, area)]
    nowhere = np.zeros_like(grid.mine)
    mended = 0
    for work in range(0, MOST_WORK, area):
        if work < FRESH_WORK or mended > 4 * mines or not _mend(grid, start, chance):
            grid.mine[:] = 0
            grid.number[:] = 0
            laid = mended = 0
            while laid < mines:
                cell = grid.cells[below(chance, area)]
                if not grid.mine[cell] and not _near(grid.stride, cell, start):
                    _toggle(grid, cell)
                    laid += 1
        else:
            mended += 1
        _deduce(grid, start, nowhere)
        if _cleared(grid):
            return int(start)
    return -1


@compiled
def _mend(grid: FieldArrays, start: int, chance: Stream) -> bool:
    """Move a mine away from where deduction got stuck, if possible to a cell that no open number sees."""
    _, cells, ring, mine, _, state, _, _, _ = grid
    sources = np.empty(len(cells), np.int64)
    targets = np.empty(len(cells), np.int64)
    source_count = target_count = 0
    for cell in cells:
        if state[cell] == COVERED:
            seen = False
            for offset in ring:
                seen |= state[cell + offset] == OPEN
            if seen and mine[cell]:
                sources[source_count] = cell
                source_count += 1
            elif not seen and not mine[cell]:
                targets[target_count] = cell
                target_count += 1
    if source_count == 0:
        # What is left is walled in by known mines, so open the wall.
        for cell in cells:
            if state[cell] == PEGGED and grid.covered[cell]:
                sources[source_count] = cell
                source_count += 1
    if target_count == 0:
        for cell in cells:
            if not mine[cell] and not _near(grid.stride, cell, start):
                targets[target_count] = cell
                target_count += 1
    if source_count == 0 or target_count == 0:
        return False
    _toggle(grid, sources[below(chance, source_count)])
    _toggle(grid, targets[below(chance, target_count)])
    return True


@compiled
def _starts(grid: FieldArrays, start: int) -> Ints:
    """Marks the blank cells from which deduction opens `start`, or another start, which comes to the same."""
    _, cells, ring, mine, number, _, _, _, _ = grid
    good = np.zeros_like(mine)
    good[start] = 1
    untried = np.zeros(len(mine), np.bool_)
    for cell in cells:
        untried[cell] = number[cell] == 0 and not mine[cell]
    clearing = np.empty(len(cells), np.int64)
    for first in cells:
        if untried[first]:
            # Blank cells that touch open each other, so one deduction decides for all of them.
            verdict = _deduce(grid, first, good) < 0
            untried[first] = False
            clearing[0], count = first, 1
            while count:
                count -= 1
                cell = clearing[count]
                good[cell] = verdict
                for offset in ring:
                    if untried[cell + offset]:
                        untried[cell + offset] = False
                        clearing[count] = cell + offset
                        count += 1
    return good
