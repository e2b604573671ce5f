"""The techniques of a killer. Each finds empty cells whose digits differ and have a known sum.

Those cells are its grounds, with the candidates that they had. The rule of 45 adds a row that names its unit.
"""

import numpy as np

from spieltisch.compiling.bits import count, highest, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.sudoku.board import ANY, note, strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import NAKED, LookupTables

MOST_ON_EDGE = 3


@compiled
def _open_cells(t: LookupTables, board: Array, grounds: Array, cage: int) -> tuple[int, int, int]:
    """Note a cage's empty cells. Gives their number, their sum, and the digits that the others have taken."""
    cells, total, taken, cell = 0, t.sums[cage], 0, cage
    while cell >= 0:
        digit = board[t.needs + cell]
        if digit:
            total -= digit
            taken |= 1 << digit - 1
        else:
            grounds[cells, 0], grounds[cells, 1] = cell, board[cell]
            cells += 1
        cell = t.mate[cell]
    grounds[cells, 0] = -1
    return cells, total, taken


@compiled
def _combine(grounds: Array, cells: int, total: int, taken: int, fitting: Array) -> int:
    """Write what each noted cell holds in some set of digits with that sum. Gives the digits of every set."""
    offered, always = 0, ANY
    for i in range(cells):
        offered |= grounds[i, 1] & ~taken
        fitting[i] = 0
    chosen, rest = 0, offered
    while True:
        if count(chosen) == cells - 1:
            if 0 < total <= 16 and rest >> total - 1 & 1:
                digits = chosen | 1 << total - 1
                always &= digits if _spread(grounds, cells, digits, fitting) else ANY
            rest = 0
        if rest and lowest(rest) + 1 < total:
            chosen |= rest & -rest
            total -= lowest(rest) + 1
            rest &= rest - 1
        elif chosen:
            last = highest(chosen)
            chosen, total, rest = chosen ^ 1 << last, total + last + 1, offered & -(2 << last)
        else:
            return always


@compiled
def _spread(grounds: Array, cells: int, digits: int, fitting: Array) -> bool:
    """Add the digits to the cells that can take them. False if a cell is plainly left without one."""
    claimed = 0
    for i in range(cells):
        own = grounds[i, 1] & digits
        if count(own) <= 1:
            if not own & ~claimed:
                return False
            claimed |= own
    for i in range(cells):
        if count(grounds[i, 1] & digits) > 1 and not grounds[i, 1] & digits & ~claimed:
            return False
    for i in range(cells):
        own = grounds[i, 1] & digits
        fitting[i] |= own & ~claimed if count(own) > 1 else own
    return True


@compiled
def cage_sum(t: LookupTables, board: Array, grounds: Array, pointing: bool, sweep: bool) -> bool:
    """A cage's cells keep only digits that can make its sum. With `sweep`, every cage has its step.

    With `pointing`, a digit that a cage must have, and has within one unit, leaves the rest of that unit.
    """
    fitting, struck = np.empty(16, np.int64), False
    for cage in range(t.cells):
        if t.cage[cage] != cage:
            continue
        cells, total, taken = _open_cells(t, board, grounds, cage)
        if not cells or (sweep and not pointing and _is_as_before(t, grounds, cells, cage)):
            continue
        always = _combine(grounds, cells, total, taken, fitting)
        if pointing:
            struck |= _point(t, board, grounds, cells, always)
        else:
            for i in range(cells):
                struck |= strike(t, board, grounds[i, 0], ~fitting[i])
        if struck and not sweep:
            break
    return struck


@subroutine
def _is_as_before(t: LookupTables, grounds: Array, cells: int, cage: int) -> bool:
    before, t.tried[cage] = t.tried[cage], 0
    for i in range(cells):
        t.tried[cage] += grounds[i, 1]
    return bool(before == t.tried[cage])


@compiled
def _point(t: LookupTables, board: Array, grounds: Array, cells: int, always: int) -> bool:
    for digit in range(t.size):
        holders = holder = 0
        for i in range(cells if always >> digit & 1 else 0):
            if grounds[i, 1] >> digit & 1:
                holders, holder = holders + 1, grounds[i, 0]
        for i in range(t.degree[holder] if holders else 0):
            need, inside = t.homes[holder, i] + digit, 0
            for place in range(t.size):
                inside |= (t.cage[t.members[need, place] >> 4] == t.cage[holder]) << place
            if count(board[need] & inside) == holders and strike(t, board, need, ~inside):
                return True
    return False


@compiled
def rule_of_45(t: LookupTables, board: Array, grounds: Array, outies: bool) -> bool:
    """A unit has a known sum, as have its cages. The difference lies in the cages that cross its edge.

    Innies are their empty cells within the unit, and outies those beyond it, whose digits must differ.
    """
    fitting, member_of = np.empty(16, np.int64), np.zeros(t.cells, np.int64)
    met, edge = np.zeros(t.cells, np.int64), np.empty(MOST_ON_EDGE + 1, np.int64)
    for unit in range(t.units):
        missing = t.size * (t.size + 1) // 2
        for i in range(t.size):
            member_of[t.families[NAKED, unit, i]] = unit + 1
            missing -= board[t.needs + t.families[NAKED, unit, i]]
        found = beyond = 0
        for i in range(t.size):
            cage = t.cage[t.families[NAKED, unit, i]]
            if met[cage] == unit + 1 or not board[t.families[NAKED, unit, i]]:
                continue
            met[cage] = unit + 1
            cells, total, _ = _open_cells(t, board, grounds, cage)
            inside = 0
            for j in range(cells):
                inside += member_of[grounds[j, 0]] == unit + 1
            if inside == cells:
                missing -= total
                continue
            beyond += total
            for j in range(cells):
                if (member_of[grounds[j, 0]] == unit + 1) != outies:
                    edge[min(found, MOST_ON_EDGE)] = grounds[j, 0]
                    found += 1
        if not 0 < found <= MOST_ON_EDGE or (outies and not _all_differ(t, edge, found)):
            continue
        for i in range(found):
            note(grounds, i, edge[i], board[edge[i]])
        _combine(grounds, found, beyond - missing if outies else missing, 0, fitting)
        struck = False
        for i in range(found):
            struck |= strike(t, board, edge[i], ~fitting[i])
        if struck:
            grounds[found, 0], grounds[found, 1], grounds[found + 1, 0] = t.cells + t.size * unit, ANY, -1
            return True
    return False


@compiled
def _all_differ(t: LookupTables, cells: Array, number: int) -> bool:
    for i in range(number):
        for j in range(i):
            if not (t.sees[cells[i], cells[j]] or t.cage[cells[i]] == t.cage[cells[j]]):
                return False
    return True
