"""Short chains on one digit: skyscrapers, kites, turbot fish and their longer kin.

A strong link is a unit in which the digit is in one of two groups of cells. A group is one cell, or up to
three where a line meets a box. If the digit is not in a link's entry it is in its exit, which sees the next
entry. So the first entry or the last exit holds it, and a cell that sees both does not.
"""

import numpy as np

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_generators.sudoku.board import note
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.rating.geometry import ALONE, FIRST_BOX, UNITS, seeing, strike_digit
from spieltisch_generators.sudoku.tables import LookupTables

PARALLEL, CROSSED, BOXED, GROUPED, NONE = range(5)
"""A chain's shape, easiest first: all links in parallel lines, in any lines, also in boxes, with groups."""

_GROUPS = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444)
GROUPS = np.array(_GROUPS)
"""The places of a unit that can be a group. A line has the first three."""
IS_GROUP = np.array(
    [[any(not mask & ~group for group in _GROUPS[:n]) for mask in range(512)] for n in (3, 6)]
)

# A link's columns. The last three are sets of cells, and take two columns each.
UNIT, ENTRY, EXIT, ENTRY_CELLS, SEE_ENTRY, SEE_EXIT = 0, 1, 2, 3, 5, 7


@compiled
def chain(t: LookupTables, board: Array, grounds: Array, length: int) -> int:
    """Apply the easiest chain of so many links, and give its shape. Its groups are noted in their order."""
    links, path = np.empty((27 * 6, 9), np.int64), np.empty(length, np.int64)
    ahead = np.empty((length, 27 * 6, 2), np.int64)
    best = NONE
    best_digit = best_low = best_high = 0
    for digit in range(9):
        found = _find_links(board, digit, links)
        _look_ahead(links, found, ahead)
        low = high = 0
        for cell in range(81):
            if board[cell] >> digit & 1:
                low, high = low | ALONE[cell, 0], high | ALONE[cell, 1]
        depth, path[0] = 0, -1
        while depth >= 0:
            path[depth] += 1
            link = path[depth]
            if link == found:
                depth -= 1
                continue
            if depth and not _leads_to(links, path[depth - 1], link):
                continue
            hit_low = low & links[path[0], SEE_ENTRY] & ahead[depth, link, 0]
            hit_high = high & links[path[0], SEE_ENTRY + 1] & ahead[depth, link, 1]
            if not hit_low | hit_high:
                continue
            if depth < length - 1:
                depth += 1
                path[depth] = -1
                continue
            shape = _shape(links, path)
            if shape < best:
                best, best_digit, best_low, best_high = shape, digit, hit_low, hit_high
                for row in range(2 * length):
                    link = path[row // 2]
                    note(grounds, row, 81 + 9 * links[link, UNIT] + digit, links[link, ENTRY + row % 2])
    strike_digit(t, board, best_digit, best_low, best_high)
    return best


@subroutine
def _find_links(board: Array, digit: int, links: Array) -> int:
    """Write each strong link in both directions, and give their number."""
    found = 0
    for unit in range(27):
        places, boxed = board[81 + 9 * unit + digit], int(unit >= FIRST_BOX)
        for i in range(3 + 3 * boxed if count(places) > 2 else count(places)):
            entry = places & (GROUPS[i] if count(places) != 2 else -places if i else places - 1)
            exit = places & ~entry
            if not (entry and exit and IS_GROUP[boxed, exit]):
                continue
            links[found, UNIT], links[found, ENTRY], links[found, EXIT] = unit, entry, exit
            links[found, SEE_ENTRY], links[found, SEE_ENTRY + 1] = seeing(unit, entry)
            links[found, SEE_EXIT], links[found, SEE_EXIT + 1] = seeing(unit, exit)
            low = high = 0
            while entry:
                cell, entry = UNITS[unit, lowest(entry)], entry & entry - 1
                low, high = low | ALONE[cell, 0], high | ALONE[cell, 1]
            links[found, ENTRY_CELLS], links[found, ENTRY_CELLS + 1] = low, high
            found += 1
    return found


@subroutine
def _leads_to(links: Array, one: int, other: int) -> bool:
    unseen = links[other, ENTRY_CELLS] & ~links[one, SEE_EXIT]
    return not unseen | links[other, ENTRY_CELLS + 1] & ~links[one, SEE_EXIT + 1]


@subroutine
def _look_ahead(links: Array, found: int, ahead: Array) -> None:
    """For each place in a chain and each link there, write the cells that see a last exit it can reach."""
    for depth in range(len(ahead) - 1, -1, -1):
        for link in range(found):
            low, high = links[link, SEE_EXIT], links[link, SEE_EXIT + 1]
            if depth < len(ahead) - 1:
                low = high = 0
                for other in range(found):
                    if _leads_to(links, link, other):
                        low, high = low | ahead[depth + 1, other, 0], high | ahead[depth + 1, other, 1]
            ahead[depth, link, 0], ahead[depth, link, 1] = low, high


@subroutine
def _shape(links: Array, path: Array) -> int:
    kinds = 0
    for link in path:
        if count(links[link, ENTRY] | links[link, EXIT]) > 2:
            return GROUPED
        kinds |= 1 << links[link, UNIT] // 9
    return BOXED if kinds & 0b100 else CROSSED if kinds == 0b011 else PARALLEL
