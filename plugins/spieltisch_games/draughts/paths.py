"""Where pieces can go. A man is `w` or `b`, a king `W` or `B`, and a path is the names of its squares."""

from collections.abc import Iterator

from spieltisch import Move
from spieltisch.kits.cells import EMPTY, placed, swapped
from spieltisch.kits.grid import DIAGONAL, square_grid

GRID = square_grid(8, 8, rising=True)
NAMES = GRID.names
DARK = tuple(cell for cell in GRID.cells if sum(GRID.xy(cell)) % 2)
PIECES = ("wW", "bB")
CROWNING_ROW = (range(8), range(56, 64))

_RAYS = [[ray for way in DIAGONAL if (ray := tuple(GRID.ray(cell, way)))] for cell in GRID.cells]
_FORWARD = [
    [[ray for ray in rays if (ray[0] > cell) == seat] for cell, rays in enumerate(_RAYS)] for seat in (0, 1)
]
_STEPS = [
    [[(ray[0], (NAMES[cell], NAMES[ray[0]])) for ray in rays] for cell, rays in enumerate(forward)]
    for forward in _FORWARD
]
_LEAPS = [[[ray[:2] for ray in rays if ray[1:]] for rays in forward] for forward in _FORWARD]
_FRONT_FIRST = (DARK, DARK[::-1])

JUMPED = {
    (cell, ray[index]): ray[index - 1] for cell in DARK for ray in _RAYS[cell] for index in range(1, len(ray))
}
"""For a long step from one square to another, the square before the landing: a capture takes its piece."""


def plain_moves(cells: str, seat: int) -> Iterator[Move]:
    (man, king), steps = tuple(PIECES[seat]), _STEPS[seat]
    for cell in _FRONT_FIRST[seat]:
        if (piece := cells[cell]) == man:
            for to, move in steps[cell]:
                if cells[to] == EMPTY:
                    yield move
        elif piece == king:
            for ray in _RAYS[cell]:
                for to in ray:
                    if cells[to] != EMPTY:
                        break
                    yield NAMES[cell], NAMES[to]


def captures(cells: str, seat: int) -> list[Move]:
    """Every chain of captures, each to its end."""
    (man, king), prey, leaps = tuple(PIECES[seat]), PIECES[1 - seat], _LEAPS[seat]
    found: list[Move] = []
    for cell in DARK:
        if (piece := cells[cell]) == man:
            # Most men have nothing to jump, and this is much quicker than asking for their chains.
            for over, to in leaps[cell]:
                if cells[over] in prey and cells[to] == EMPTY:
                    found += _chains(cells, seat, cell)
                    break
        elif piece == king and jumps(cells, seat, cell):
            found += _chains(cells, seat, cell)
    return found


def jumps(cells: str, seat: int, cell: int) -> list[tuple[int, ...]]:
    """The single captures of one piece: the square that it jumps, and the one on which it lands."""
    prey = PIECES[1 - seat]
    leaps = _LEAPS[seat][cell] if cells[cell].islower() else _flights(cells, cell)
    return [leap for leap in leaps if cells[leap[0]] in prey and cells[leap[1]] == EMPTY]


def _flights(cells: str, cell: int) -> Iterator[tuple[int, ...]]:
    for ray in _RAYS[cell]:
        for index in range(len(ray) - 1):
            if cells[ray[index]] != EMPTY:
                yield ray[index : index + 2]
                break


def _chains(cells: str, seat: int, cell: int) -> list[Move]:
    """A jumped piece leaves at once. A man is crowned only after its move, so the last row ends its chain."""
    return [
        (NAMES[cell], *rest)
        for over, to in jumps(cells, seat, cell)
        for rest in _chains(placed(swapped(cells, cell, to), over, EMPTY), seat, to)
    ] or [(NAMES[cell],)]
