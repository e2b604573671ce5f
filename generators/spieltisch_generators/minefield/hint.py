"""A safe cell, and the fewest open numbers that prove it.

Some numbers prove a cell safe if no layout with a mine on it suits them all. If one does, every proof
must include a number which that layout violates. So proofs grow by one such number at a time, breadth
first, and the first one that is complete is a smallest.
"""

from collections.abc import Container, Iterable
from contextlib import suppress

from spieltisch_generators.minefield.field import Cell, Field, neighbours

Numbers = frozenset[Cell]

CELL_WORK = 3_000
"""Layouts tried to learn whether one cell can be proven at all."""
FEWEST_WORK = 150_000
"""Layouts tried in search of the smallest proof, before one without a spare number will do."""
MOST_CHANGES = 200
"""Bounds the recursion."""


class _OutOfWork(Exception):
    pass


class _Frontier:
    """Layouts are described by the cells in which they differ from the real one, which suits every number."""

    def __init__(self, field: Field, opened: set[Cell]) -> None:
        around = neighbours(field.width, field.height)
        self.mines = set(field.mines)
        self.sees = {number: sorted(around[number] - opened) for number in opened}
        self.seen_by = {cell: sorted(around[cell] & opened) for seen in self.sees.values() for cell in seen}
        self.work = 0

    def objectors(self, cell: Cell, numbers: Container[Cell]) -> list[Cell] | None:
        """The numbers violated by some layout that mines `cell` and suits `numbers`. None without one."""
        return self._change(cell, {}, frozenset([cell]), numbers, 0)

    def _change(
        self,
        cell: Cell,
        surplus: dict[Cell, int],
        fixed: frozenset[Cell],
        numbers: Container[Cell],
        depth: int,
    ) -> list[Cell] | None:
        self.work -= 1
        if self.work < 0 or depth > MOST_CHANGES:
            raise _OutOfWork
        surplus = surplus.copy()
        for number in self.seen_by[cell]:
            surplus[number] = surplus.get(number, 0) + (-1 if cell in self.mines else 1)
            if not surplus[number]:
                del surplus[number]
        remedies = [
            [
                other
                for other in self.sees[number]
                if other not in fixed and (other in self.mines) == (extra > 0)
            ]
            for number, extra in surplus.items()
            if number in numbers
        ]
        if not remedies:
            return sorted(surplus)
        for other in min(remedies, key=len):
            fixed |= {other}
            if (found := self._change(other, surplus, fixed, numbers, depth + 1)) is not None:
                return found
        return None

    def proves(self, cell: Cell, numbers: Container[Cell]) -> bool:
        self.work = CELL_WORK
        try:
            return self.objectors(cell, numbers) is None
        except _OutOfWork:
            return False


def safe_cell(field: Field, opened: Iterable[Cell]) -> tuple[Cell, list[Cell]] | None:
    frontier = _Frontier(field, set(opened))
    safe = sorted(frontier.seen_by.keys() - frontier.mines)
    provable = [cell for cell in safe if frontier.proves(cell, frontier.sees)]
    if not provable:
        return None
    with suppress(_OutOfWork):
        return _smallest_proof(frontier, provable)
    return provable[0], _lean_proof(frontier, provable[0])


def _smallest_proof(frontier: _Frontier, cells: list[Cell]) -> tuple[Cell, list[Cell]]:
    frontier.work = FEWEST_WORK
    attempts: list[tuple[Cell, Numbers]] = [(cell, frozenset()) for cell in cells]
    while True:
        grown: dict[tuple[Cell, Numbers], None] = {}
        for cell, numbers in attempts:
            objectors = frontier.objectors(cell, numbers)
            if objectors is None:
                return cell, sorted(numbers)
            grown |= {(cell, numbers | {number}): None for number in objectors}
        attempts = list(grown)


def _lean_proof(frontier: _Frontier, cell: Cell) -> list[Cell]:
    """All numbers, less each that can be spared, the farthest first."""
    numbers = {number for number, seen in frontier.sees.items() if seen}
    for number in sorted(numbers, key=lambda n: (-abs(n[0] - cell[0]) - abs(n[1] - cell[1]), n)):
        if frontier.proves(cell, numbers - {number}):
            numbers.remove(number)
    return sorted(numbers)
