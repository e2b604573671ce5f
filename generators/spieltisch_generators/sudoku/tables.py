"""A layout as compiled code takes it.

A candidate is `16 * cell + digit`, with digits from 0. A need is met by exactly one of `size` candidates:
need `cell` says that the cell holds a digit, and need `cells + size * unit + digit` that the unit holds the
digit. Seen so, naked subsets, hidden subsets and fish are one technique, and so are all chains.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, Protocol, cast

import numpy as np

from spieltisch.compiling.jit import COMPILES
from spieltisch_generators.sudoku.layout import Cage, Layout
from spieltisch_generators.sudoku.native import Array

NAKED, HIDDEN, FISH = range(3)
BOX_TO_LINE, LINE_TO_BOX = range(2)


class LookupTables(Protocol):
    size: int
    cells: int
    units: int
    needs: int
    caged: int
    members: Array
    """Each need's candidates."""
    degree: Array
    """How many units each cell lies in."""
    homes: Array
    """For each of those units, its need for the first digit."""
    bits: Array
    """The cell's bit in the needs of each of those units."""
    sees: Array
    """Whether two cells share a unit."""
    crossings: Array
    """By direction, pairs of units that share several cells: their first needs, and those cells in each."""
    crossing_count: int
    families: Array
    """For naked and hidden subsets and for fish: groups of needs in which each bit can be taken only once."""
    cage: Array
    """The first cell of each cell's cage."""
    mate: Array
    """The next cell of each cell's cage, or -1."""
    sums: Array
    """Each cage's sum, under its first cell."""
    tried: Array
    """Under each cage's first cell, the sum of its masks when the grader last tried it. Masks only shrink."""


# One record with room for the largest grid: a call passes one pointer, and all sizes share their code.
_RECORD = np.dtype(
    [
        *((name, np.int64) for name in ("size", "cells", "units", "needs", "caged", "crossing_count")),
        *((name, np.int64, 256) for name in ("degree", "cage", "mate", "sums", "tried")),
        *((name, np.int64, (256, 5)) for name in ("homes", "bits")),
        ("members", np.int64, (256 + 50 * 16, 16)),
        ("crossings", np.int64, (2, 272, 4)),
        ("families", np.int64, (3, 50, 16)),
        ("sees", np.uint8, (256, 256)),
    ],
    align=True,
)


def tables_of(layout: Layout) -> LookupTables:
    """Those of a killer are the caller's own, so that it may change their cages."""
    if layout.variant != "killer":
        return _shared_tables(layout)
    tables = _tables_in(_record_of(layout.without_cages()).copy())
    tables.caged = 1
    set_cages(tables, layout.cages)
    return tables


@lru_cache(maxsize=8)
def _shared_tables(layout: Layout) -> LookupTables:
    return _tables_in(_record_of(layout))


def _tables_in(record: Any) -> LookupTables:
    fields = record[0]
    # Plain Python reads a record's fields slowly.
    tables = fields if COMPILES else SimpleNamespace(**{name: fields[name] for name in fields.dtype.names})
    return cast(LookupTables, tables)


def set_cages(tables: LookupTables, cages: Sequence[Cage]) -> None:
    """They replace the cages that their cells were in, which they must cover whole."""
    first, mate, sums = tables.cage, tables.mate, tables.sums
    for total, cells in cages:
        sums[cells[0]] = total
        for cell, following in zip(cells, (*cells[1:], -1), strict=True):
            first[cell], mate[cell] = cells[0], following


@lru_cache(maxsize=8)
def _record_of(layout: Layout) -> Any:
    size, cells = layout.size, layout.size**2
    units, digits = np.array([unit.cells for unit in layout.units]), np.arange(size)
    unit_needs = np.arange(cells, cells + units.size).reshape(-1, size)
    record = np.zeros(1, _RECORD).view(np.recarray)
    t = record[0]
    t.size, t.cells, t.units, t.needs = size, cells, len(units), cells + units.size
    t.members[:cells, :size] = 16 * np.arange(cells)[:, None] + digits
    t.members[cells : t.needs, :size] = (16 * units[:, None, :] + digits[:, None]).reshape(-1, size)
    degree, homes, bits, sees = t.degree, t.homes, t.bits, t.sees
    for unit, needs in zip(units, unit_needs, strict=True):
        homes[unit, degree[unit]], bits[unit, degree[unit]] = needs[0], 1 << digits
        degree[unit] += 1
        sees[unit[:, None], unit] = True
    t.families[NAKED, : len(units), :size] = units
    t.families[HIDDEN, : len(units), :size] = unit_needs
    t.families[FISH, : 2 * size, :size] = np.vstack([unit_needs[:size].T, unit_needs[size : 2 * size].T])
    crossings = list(_crossings(layout))
    t.crossing_count = len(crossings)
    t.crossings[BOX_TO_LINE, : len(crossings)] = crossings
    t.crossings[LINE_TO_BOX, : len(crossings)] = sorted((b, a, in_b, in_a) for a, b, in_a, in_b in crossings)
    return record


def _crossings(layout: Layout) -> Iterator[tuple[int, ...]]:
    size = layout.size
    places = [{cell: 1 << place for place, cell in enumerate(unit.cells)} for unit in layout.units]
    boxes = range(2 * size, 3 * size)
    for box in boxes:
        for line in range(len(places)):
            if line not in boxes and len(shared := places[box].keys() & places[line]) > 1:
                masks = (sum(places[unit][cell] for cell in shared) for unit in (box, line))
                yield size * (size + box), size * (size + line), *masks
