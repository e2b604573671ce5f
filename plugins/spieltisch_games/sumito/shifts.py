"""Every way in which one to three marbles in a line could move, and which of them a position allows.

A move names the marbles, then the hole ahead of the one that leads. That tells all six ways apart.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from spieltisch import Choose, Move, Offer, Pattern
from spieltisch.kits.cells import EMPTY, placed, swapped
from spieltisch.kits.hexes import SIX_WAYS, hex_grid

GRID = hex_grid(5)
COLOURS = "01"
LONGEST = 3


@dataclass(frozen=True, slots=True, eq=False)
class Shift:
    move: Move
    offer: Offer
    """The move with its marbles in any order."""
    marbles: tuple[int, ...]
    steps: tuple[tuple[int, int], ...]
    """From where to where, the leading marble first."""
    ahead: tuple[int, ...]
    """The holes up to the edge, if the marbles move along their line."""


def _shift(line: tuple[int, ...], axis: int, way: int) -> Shift | None:
    """None if a marble would leave the board."""
    marbles = line[::-1] if (way - axis) % 6 in (5, 0, 1) else line
    steps = tuple((cell, to) for cell in marbles if (to := GRID.step(cell, SIX_WAYS[way])) is not None)
    if len(steps) < len(line):
        return None
    names, target = tuple(GRID.names[cell] for cell in line), GRID.names[steps[0][1]]
    offer = Pattern(Choose(names, len(line), len(line)), target) if line[1:] else (*names, target)
    ahead = tuple(GRID.ray(marbles[0], SIX_WAYS[way])) if line[1:] and way % 3 == axis else ()
    return Shift((*names, target), offer, marbles, steps, ahead)


def _shifts(line: tuple[int, ...], axis: int) -> list[Shift]:
    return [shift for way in range(6) if (shift := _shift(line, axis, way))]


def _lines_from(cell: int, axis: int) -> list[tuple[int, list[Shift]]]:
    """The lines of two and of three that begin here: the last marble of each, and its shifts."""
    line = (cell, *GRID.ray(cell, SIX_WAYS[axis]))[:LONGEST]
    return [(line[size - 1], _shifts(line[:size], axis)) for size in range(2, len(line) + 1)]


_ALONE = [[(shift.steps[0][1], shift) for shift in _shifts((cell,), 0)] for cell in GRID.cells]
_LINES = [[_lines_from(cell, axis) for axis in range(3)] for cell in GRID.cells]
SHIFTS = {shift.move: shift for alone in _ALONE for _, shift in alone} | {
    shift.move: shift for axes in _LINES for lines in axes for _, shifts in lines for shift in shifts
}


def allowed(cells: str, seat: int) -> Iterator[tuple[Shift, int]]:
    """Each with the number of marbles that it pushes."""
    mine, theirs = COLOURS[seat], COLOURS[1 - seat]
    for cell in [cell for cell, marble in enumerate(cells) if marble == mine]:
        for to, shift in _ALONE[cell]:
            if cells[to] == EMPTY:
                yield shift, 0
        for lines in _LINES[cell]:
            for last, shifts in lines:
                if cells[last] != mine:
                    break
                for shift in shifts:
                    steps, ahead = shift.steps, shift.ahead
                    if (first := cells[steps[0][1]]) == EMPTY:
                        if ahead or cells[steps[1][1]] == cells[steps[-1][1]] == EMPTY:
                            yield shift, 0
                    elif ahead and first == theirs:
                        count = in_the_way(cells, shift, theirs)
                        if count < len(steps) and (count == len(ahead) or cells[ahead[count]] == EMPTY):
                            yield shift, count


def in_the_way(cells: str, shift: Shift, colour: str) -> int:
    """How many marbles of that colour stand in a row directly ahead."""
    for count, hole in enumerate(shift.ahead):
        if cells[hole] != colour:
            return count
    return len(shift.ahead)


def shifted(signs: str, shift: Shift, pushed: int) -> str:
    """The cells, or their tags, after a shift. A marble that is pushed over the edge ends behind the line."""
    for index in reversed(range(min(pushed, len(shift.ahead) - 1))):
        signs = swapped(signs, shift.ahead[index], shift.ahead[index + 1])
    for here, there in shift.steps:
        signs = swapped(signs, here, there)
    return signs


def after(cells: str, shift: Shift, pushed: int) -> str:
    cells = shifted(cells, shift, pushed)
    return placed(cells, shift.marbles[-1], EMPTY) if pushed else cells
