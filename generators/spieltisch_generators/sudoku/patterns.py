"""Intersections, subsets and fish. Each applies the first step that it finds, and notes its grounds."""

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled
from spieltisch_generators.sudoku.board import note, strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.tables import FISH, LookupTables


@compiled
def intersection(t: LookupTables, board: Array, grounds: Array, direction: int) -> bool:
    """A digit that one unit has only where it crosses another leaves the rest of the other."""
    for i in range(t.crossing_count):
        base, cover = t.crossings[direction, i, 0], t.crossings[direction, i, 1]
        in_base, in_cover = t.crossings[direction, i, 2], t.crossings[direction, i, 3]
        for digit in range(t.size):
            left = board[base + digit]
            if left and not left & ~in_base and strike(t, board, cover + digit, ~in_cover):
                grounds[0, 0], grounds[0, 1], grounds[1, 0] = base + digit, in_base, -1
                return True
    return False


@compiled
def subset(t: LookupTables, board: Array, grounds: Array, kind: int, size: int) -> bool:
    """If `size` needs of a family have only `size` bits between them, its other needs lose those bits."""
    for family in range(2 * t.size if kind == FISH else t.units):
        small = unmet = 0
        for i in range(t.size):
            left = count(board[t.families[kind, family, i]])
            small |= (0 < left <= size) << i
            unmet += left > 0
        chosen = small if unmet > size and count(small) >= size else 0
        while chosen:
            if count(chosen) == size:
                bits, rest = 0, chosen
                while rest:
                    bits |= board[t.families[kind, family, lowest(rest)]]
                    rest &= rest - 1
                if count(bits) == size:
                    struck = False
                    for i in range(t.size):
                        if chosen >> i & 1:
                            note(grounds, count(chosen & (1 << i) - 1), t.families[kind, family, i], bits)
                        else:
                            struck |= strike(t, board, t.families[kind, family, i], bits)
                    if struck:
                        return True
            chosen = (chosen - 1) & small
    return False
