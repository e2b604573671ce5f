"""What a bot can work out. The candidates of a cell are a mask, with a bit for each digit."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from spieltisch.kits.caching import cached
from spieltisch_games.sudoku.layout import Cage, Layout
from spieltisch_games.sudoku.sheet import EMPTY, Sheet

MOST_LOOKS = 60_000
"""At groups, in one search. It bounds a bot's thinking, alike on every machine."""
_LONGEST_REST = 4


class _Group(NamedTuple):
    """Cells whose digits differ, and the sets of digits that they can hold together."""

    cells: tuple[int, ...]
    sets: tuple[int, ...]


class _Solver:
    def __init__(self, layout: Layout) -> None:
        self._groups = list(_groups(layout))
        self._around = [
            {number for number, group in enumerate(self._groups) if cell in group.cells}
            for cell in layout.grid.cells
        ]
        self._clashes = [1] * len(self._around)
        self._looks = 0

    def narrow(self, masks: list[int], changed: Iterable[int]) -> bool:
        """Strike what follows from a change of these cells. False at a contradiction."""
        waiting = set[int]().union(*(self._around[cell] for cell in changed))
        while waiting:
            self._looks += 1
            group = self._groups[waiting.pop()]
            narrowed = _narrowed([masks[cell] for cell in group.cells], group.sets)
            if not all(narrowed):
                for cell in group.cells:
                    self._clashes[cell] += 1
                return False
            for cell, mask in zip(group.cells, narrowed, strict=True):
                if mask != masks[cell]:
                    masks[cell] = mask
                    waiting |= self._around[cell]
        return True

    def search(self, masks: list[int]) -> list[int] | None:
        """It tries first the cells that have few candidates and were often in a contradiction."""
        undecided = [cell for cell, mask in enumerate(masks) if mask.bit_count() > 1]
        if not undecided:
            return masks
        cell = min(undecided, key=lambda cell: masks[cell].bit_count() / self._clashes[cell])
        lowest = masks[cell] & -masks[cell]
        for mask in (lowest, masks[cell] ^ lowest):
            trial = [*masks[:cell], mask, *masks[cell + 1 :]]
            if self._looks < MOST_LOOKS and self.narrow(trial, [cell]) and (found := self.search(trial)):
                return found
        return None


def possible_digits(layout: Layout, givens: str, sheet: Sheet) -> dict[int, list[str]]:
    """For each empty cell: its right digit or, where the search gives up, those that are not ruled out."""
    masks = _solution(layout, givens) or _work_out(layout, sheet)
    return {
        cell: [digit for bit, digit in enumerate(layout.digits) if masks[cell] >> bit & 1]
        for cell in sheet.empty
    }


@cached
def _solution(layout: Layout, givens: str) -> list[int] | None:
    masks = _work_out(layout, Sheet(givens))
    return masks if all(mask.bit_count() == 1 for mask in masks) else None


def _work_out(layout: Layout, sheet: Sheet) -> list[int]:
    bits = {digit: 1 << bit for bit, digit in enumerate(layout.digits)} | {EMPTY: (1 << layout.size) - 1}
    masks, solver = [bits[digit] for digit in sheet.grid], _Solver(layout)
    for cell, digit in sheet.struck:
        masks[cell] &= ~bits[digit]
    solver.narrow(masks, layout.grid.cells)
    return solver.search(masks) or masks


def _narrowed(masks: list[int], sets: tuple[int, ...]) -> list[int]:
    """The candidates of one group's cells, after naked and hidden singles. A 0 is a contradiction."""
    placed = once = twice = allowed = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
        if not mask & mask - 1:
            if placed & mask:
                return [0]
            placed |= mask
    needed = once
    for digits in sets:
        if digits & once == digits and all(digits & mask for mask in masks):
            allowed |= digits
            needed &= digits
    lonely, free = needed & allowed & ~twice, allowed & ~placed
    return [mask & lonely or mask & free if mask & mask - 1 else mask & allowed for mask in masks]


def _groups(layout: Layout) -> Iterator[_Group]:
    """The units, the cages, and what a unit has beside the cages that lie within it."""
    cages = list(layout.cages)
    for unit in layout.units:
        yield _Group(unit.cells, ((1 << layout.size) - 1,))
        within = [cage for cage in layout.cages if set(cage.cells) <= set(unit.cells)]
        rest = tuple(cell for cell in unit.cells if not any(cell in cage.cells for cage in within))
        if within and 0 < len(rest) <= _LONGEST_REST:
            cages.append(Cage(layout.total - sum(cage.sum for cage in within), rest))
    for cage in cages:
        yield _Group(cage.cells, _sets(layout.size, len(cage.cells), cage.sum))


@cache
def _sets(size: int, count: int, total: int) -> tuple[int, ...]:
    fitting = (bits for bits in combinations(range(size), count) if sum(bits) + count == total)
    return tuple(sum(1 << bit for bit in bits) for bits in fitting)
