"""The search for a set number or pattern of givens: change a few while the grader gets no less far."""

from collections.abc import Sequence

import numpy as np

from spieltisch.compiling.bits import count
from spieltisch.compiling.jit import compiled
from spieltisch_generators.splitmix import Stream, below_small, shuffle
from spieltisch_generators.sudoku.board import pencil
from spieltisch_generators.sudoku.draft import PuzzleDraft, Span
from spieltisch_generators.sudoku.filling import complete
from spieltisch_generators.sudoku.grader import work
from spieltisch_generators.sudoku.grid import Orbit
from spieltisch_generators.sudoku.layout import Layout
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import LookupTables, tables_of

PATIENCE = 1500
"""So many changes without progress, and another grid is taken."""
IDLE = 50
"""A change that changes nothing counts as so many, since the other givens then force the whole grid."""


def choose(chance: Stream, orbits: Sequence[Orbit], number: int) -> tuple[list[Orbit], list[Orbit]]:
    """Orbits with so many cells in all, which must be possible, and the others."""
    order = np.arange(len(orbits))
    while True:
        shuffle(chance, order)
        chosen: list[Orbit] = []
        spare: list[Orbit] = []
        missing = number
        for orbit in (orbits[i] for i in order.tolist()):
            (chosen if len(orbit) <= missing else spare).append(orbit)
            missing -= len(orbit) if len(orbit) <= missing else 0
        if not missing:
            return chosen, spare


def find(
    chance: Stream, layout: Layout, solution: Array, given: list[Orbit], spare: list[Orbit], span: Span
) -> PuzzleDraft | None:
    """Givens on the orbits in `given`. Each may move to one of its size in `spare`."""
    t, patience, fewest = tables_of(layout), PATIENCE, len(solution) ** 2
    givens = np.zeros_like(solution)
    cells = [cell for orbit in given for cell in orbit]
    givens[cells] = solution[cells]
    trial, moved = givens, None
    while patience > 0:
        board = pencil(t, trial)
        if span.holds(used := work(t, board, span.hardest, len(trial))):
            return PuzzleDraft.of(layout, trial, board[-len(trial) :], used)
        if (left := _candidates(t, board)) <= fewest:
            patience = PATIENCE if left < fewest else patience
            givens, fewest = trial, left
            if moved:
                given[moved[0]], spare[moved[1]] = spare[moved[1]], given[moved[0]]
        trial, moved = _change(t, chance, givens, given, spare)
        patience -= IDLE if trial.tobytes() == givens.tobytes() else 1
    return None


def _change(
    t: LookupTables, chance: Stream, givens: Array, given: list[Orbit], spare: list[Orbit]
) -> tuple[Array, tuple[int, int] | None]:
    """Two orbits get their digits from another solution of the rest. Also tells which has moved where."""
    one, other = below_small(chance, len(given)), below_small(chance, len(given))
    target = below_small(chance, len(spare))
    moves = bool(spare) and one != other and len(spare[target]) == len(given[one])
    trial = givens.copy()
    for cell in given[one] + given[other]:
        trial[cell] = 0
    solution = trial.copy()
    if not complete(t, chance, solution):
        return givens, None
    for cell in (spare[target] if moves else given[one]) + given[other]:
        trial[cell] = solution[cell]
    return trial, (one, target) if moves else None


@compiled
def _candidates(t: LookupTables, board: Array) -> int:
    left = 0
    for cell in range(t.cells):
        left += count(board[cell])
    return left
