"""The search for a killer: cut a grid into cages, divide them where the grader is stuck, and join them
while it has too easy a time.
"""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from spieltisch.compiling.jit import UINT8
from spieltisch_generators.splitmix import Stream, below_small, shuffle
from spieltisch_generators.sudoku.board import pencil
from spieltisch_generators.sudoku.draft import PuzzleDraft, Span
from spieltisch_generators.sudoku.grader import STUCK, grade, work
from spieltisch_generators.sudoku.layout import Cage, Layout, is_connected, neighbours
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables, set_cages, tables_of

CUTTINGS = 20
"""How many ways to cut one grid are tried."""
SIZES = (2, 2, 2, 2, 2, 2, 3), (2, 2, 2, 3, 3, 3, 4)
"""To which cages grow in easy puzzles, and in all others."""
LARGEST = 5

Cells = tuple[int, ...]


def find(chance: Stream, layout: Layout, solution: Array, span: Span) -> PuzzleDraft | None:
    t, digits, empty = tables_of(layout), solution.tolist(), np.zeros_like(solution)
    size, cells = layout.size, len(digits)
    # A cage of one cell is a given by another name, so there are to be few.
    most_alone = 1 + cells // (20 if span.lowest else 10)

    for _ in range(CUTTINGS):
        cages, board = _caged(digits, _cut(chance, size, digits, SIZES[bool(span.lowest)])), pencil(t, empty)
        set_cages(t, cages)
        while _alone(cages) <= most_alone:
            if work(t, board, span.hardest, cells) != STUCK:
                # The last division may have made earlier steps needless.
                used = grade(t, empty, span.hardest)
                if used != STUCK and not span.holds(used):
                    cages, used = _harden(chance, t, digits, cages, span)
                if span.holds(used) and _alone(cages) <= most_alone:
                    caged = layout._replace(cages=tuple(sorted(cages, key=_first)))
                    return PuzzleDraft.of(caged, empty, solution, used)
                break
            marks = board[:cells].tolist()
            cage = max(cages, key=lambda cage: sum([marks[cell].bit_count() for cell in cage.cells]))
            cages.remove(cage)
            cages += (parts := _caged(digits, _divide(size, cage.cells, marks)))
            set_cages(t, parts)
    return None


def _harden(
    chance: Stream, t: LookupTables, digits: list[int], cages: list[Cage], span: Span
) -> tuple[list[Cage], int]:
    """Join neighbouring cages while the grader gets through, until it needs the level. Gives what it used."""
    empty, beside = np.zeros(len(digits), UINT8), neighbours(isqrt(len(digits)))
    borders = np.array([(a, b) for a in range(len(digits)) for b in beside[a] if a < b])
    order, tried, blank = np.arange(len(borders)), set[Cells](), pencil(t, empty)
    shuffle(chance, order)
    cage_of = {cell: cage for cage in cages for cell in cage.cells}
    for a, b in borders[order].tolist():
        one, other = cage_of[a], cage_of[b]
        cells = tuple(sorted(one.cells + other.cells))
        if len(cells) >= LARGEST or len({digits[cell] for cell in cells}) < len(cells) or cells in tried:
            continue
        tried.add(cells)
        joined = Cage(one.sum + other.sum, cells)
        trial = [*(cage for cage in cages if cage is not one and cage is not other), joined]
        set_cages(t, [joined])
        board = blank.copy()
        if work(t, board, span.lowest - 1, len(digits)) != STUCK:
            cages, cage_of = trial, cage_of | dict.fromkeys(cells, joined)
            continue
        for way in _ways_on(t, digits, trial, board, span):
            if span.holds(used := grade(t, empty, span.hardest)):
                return way, used
        set_cages(t, [one, other])
    return cages, STUCK


def _ways_on(
    t: LookupTables, digits: list[int], cages: list[Cage], stuck: Array, span: Span
) -> Iterator[list[Cage]]:
    """These cages, or these with one divided, if the level's techniques finish what easier ones are stuck on.

    The tables hold each as it is given.
    """
    cells, board = len(digits), stuck.copy()
    if work(t, board, span.hardest, cells) != STUCK:
        yield cages
    elif (board != stuck).any():
        marks = stuck[:cells].tolist()
        for cage in cages:
            if len(cage.cells) > 2 and any(marks[cell] for cell in cage.cells):
                parts = _caged(digits, _divide(isqrt(cells), cage.cells, marks))
                set_cages(t, parts)
                if span.holds(work(t, stuck.copy(), span.hardest, cells)):
                    yield [*(other for other in cages if other is not cage), *parts]
                set_cages(t, [cage])


def _caged(digits: list[int], parts: list[Cells]) -> list[Cage]:
    return [Cage(sum([digits[cell] for cell in part]), part) for part in parts]


def _alone(cages: list[Cage]) -> int:
    return sum(len(cage.cells) == 1 for cage in cages)


def _first(cage: Cage) -> int:
    return cage.cells[0]


def _cut(chance: Stream, size: int, digits: list[int], sizes: tuple[int, ...]) -> list[Cells]:
    """Cages grow from the first free cell. One that finds no room joins its smallest neighbour."""
    beside = neighbours(size)
    cages: list[list[int]] = []
    cage_of: dict[int, list[int]] = {}
    for first in range(len(digits)):
        if first in cage_of:
            continue
        cage_of[first] = cage = [first]
        held = {digits[first]}
        for _ in range(sizes[below_small(chance, len(sizes))] - 1):
            if free := [
                c for cell in cage for c in beside[cell] if c not in cage_of and digits[c] not in held
            ]:
                cage.append(cell := free[below_small(chance, len(free))])
                cage_of[cell] = cage
                held.add(digits[cell])
        if len(cage) == 1:
            around = (cage_of[cell] for cell in beside[first] if cell in cage_of)
            hosts = [
                one for one in around if len(one) < LARGEST and digits[first] not in [digits[c] for c in one]
            ]
            if hosts:
                cage_of[first] = min(hosts, key=len)
                cage_of[first].append(first)
                continue
        cages.append(cage)
    return [tuple(sorted(cage)) for cage in cages]


def _divide(size: int, cage: Cells, marks: list[int]) -> list[Cells]:
    """Two cells are parted from a large cage if they can be, and otherwise the one that is least known."""
    pairs = [(a, b) for a in cage for b in neighbours(size)[a] if a < b and b in cage and len(cage) > 3]
    singles = [(cell,) for cell in sorted(cage, key=lambda cell: -marks[cell].bit_count())]
    ways = ([part, tuple(cell for cell in cage if cell not in part)] for part in (*pairs, *singles))
    return next(way for way in ways if is_connected(size, way[1]))
