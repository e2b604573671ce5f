"""The next placement, with only the reasoning that leads to it."""

from typing import Any, NamedTuple

from spieltisch import SpieltischError
from spieltisch_generators.sudoku.board import MEMBERS, NEEDS, new_grounds, pencil
from spieltisch_generators.sudoku.grader import HARDEST, STUCK, eliminate
from spieltisch_generators.sudoku.grid import UNIT_KINDS, UNITS
from spieltisch_generators.sudoku.native import Array, to_array
from spieltisch_generators.sudoku.techniques import NAMES

_MEMBERS: list[list[int]] = MEMBERS.tolist()


class Deduction(NamedTuple):
    technique: str
    grounds: list[tuple[int, int]]
    """Needs, each with the mask that it is confined to."""
    removed: set[int]

    def inside(self) -> list[int]:
        return [candidate for need, mask in self.grounds for candidate in _members(need, mask)]

    def outside(self) -> set[int]:
        """The candidates that must be gone for the step to hold."""
        return {candidate for need, mask in self.grounds for candidate in _members(need, ~mask)}


def next_placement(position: str) -> dict[str, Any]:
    """The hint for a grid that has only right digits, and an empty cell."""
    board = pencil(to_array(position))
    marks = _marks(board)
    steps: list[Deduction] = []
    while not (singles := _singles(board)):
        steps.append(_eliminate(board))
    ways = ([*_leading_to(single, steps), single] for single in singles)
    way = min(ways, key=lambda way: _effort(way, position))
    described = []
    for step in way:
        described.append(_describe(step, marks))
        marks -= step.removed
    cell, digit = divmod(way[-1].inside()[0], 9)
    return {"cell": cell, "digit": digit + 1, "steps": described}


def _members(need: int, mask: int) -> list[int]:
    return [candidate for bit, candidate in enumerate(_MEMBERS[need]) if mask >> bit & 1]


def _marks(board: Array) -> set[int]:
    return {candidate for cell, mask in enumerate(board[:81].tolist()) for candidate in _members(cell, mask)}


def _singles(board: Array) -> list[Deduction]:
    return [
        Deduction("naked_single" if need < 81 else "hidden_single", [(need, mask)], set())
        for need, mask in zip(range(NEEDS), board.tolist(), strict=True)
        if mask.bit_count() == 1
    ]


def _eliminate(board: Array) -> Deduction:
    before, grounds = _marks(board), new_grounds()
    technique = eliminate(board, grounds, HARDEST)
    if technique == STUCK:
        raise SpieltischError("no technique that the grader knows helps in this position")
    rows = grounds[: grounds[:, 0].tolist().index(-1)].tolist()
    return Deduction(NAMES[technique], [(need, mask) for need, mask in rows], before - _marks(board))


def _leading_to(single: Deduction, steps: list[Deduction]) -> list[Deduction]:
    wanted, kept = single.outside(), []
    for step in reversed(steps):
        if step.removed & wanted:
            kept.append(step._replace(removed=step.removed & wanted))
            wanted |= step.outside()
    return kept[::-1]


def _effort(way: list[Deduction], position: str) -> tuple[int, ...]:
    """Short ways first. Then a unit's last cell, a hidden single in a box, one in a line, a naked single."""
    need = way[-1].grounds[0][0]
    if need < 81:
        return len(way), 3
    unit = need // 9 - 9
    empty = sum(position[cell] == "." for cell in UNITS[unit])
    return len(way), 0 if empty == 1 else 1 if unit >= 18 else 2, empty


def _describe(step: Deduction, marks: set[int]) -> dict[str, Any]:
    pattern = [candidate for candidate in step.inside() if candidate in marks]
    cells = list(dict.fromkeys(candidate // 9 for candidate in pattern))
    unit = _unit(step, cells)
    return {
        "technique": step.technique,
        "cells": cells,
        "digits": sorted({candidate % 9 + 1 for candidate in pattern}),
        "removed": [[candidate // 9, candidate % 9 + 1] for candidate in sorted(step.removed)],
        "unit": None if unit is None else [UNIT_KINDS[unit // 9], unit % 9],
    }


def _unit(step: Deduction, cells: list[int]) -> int | None:
    """The unit in which a player finds the pattern, if it lies in one."""
    if step.technique.startswith(("hidden", "pointing", "claiming")):
        return step.grounds[0][0] // 9 - 9
    if step.technique.startswith("naked") and step.removed:
        touched = {*cells, *(candidate // 9 for candidate in step.removed)}
        return next(number for number, unit in enumerate(UNITS) if touched <= set(unit))
    return None
