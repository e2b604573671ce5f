"""Sets of cells as bits: a byte for each column, from the bottom up. The bit above the top row stays clear.

A position is `mine`, the discs of the seat on turn, and `taken`, all discs. `board` has every cell.
"""

from spieltisch.compiling.jit import subroutine

BOTTOM = 0x01010101010101
COLUMN = 0xFF


@subroutine
def playable(taken: int, board: int) -> int:
    return (taken + BOTTOM) & board


@subroutine
def below_lowest(cells: int) -> int:
    """In each column, all that is below the lowest of these cells, or the whole column if it has none."""
    cells |= BOTTOM << 7
    return (cells - BOTTOM) & ~cells


@subroutine
def completing(discs: int) -> int:
    """The cells that would make four of these discs, with taken ones and some beyond the board."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in (7, 8, 9):
        before, after = discs << step, discs >> step
        cells |= before & before << step & (before << 2 * step | after)
        cells |= after & after >> step & (after >> 2 * step | before)
    return cells


@subroutine
def has_four(discs: int) -> bool:
    return discs & completing(discs) != 0


@subroutine
def safe_moves(mine: int, taken: int, board: int) -> int:
    """The cells after which the other seat cannot win at once."""
    moves, threats = playable(taken, board), completing(mine ^ taken) & board & ~taken
    forced = moves & threats
    if forced & (forced - 1):
        return 0
    return (forced if forced else moves) & ~(threats >> 1)
