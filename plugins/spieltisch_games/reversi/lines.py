"""What a disc encloses. A set of cells is an integer with a bit for each, so all are tried at once."""

from collections.abc import Iterable
from functools import cache

from spieltisch.kits.grid import AROUND, DIAGONAL, STRAIGHT, SquareGrid

_AS_BITS = (str.maketrans("01.", "100"), str.maketrans("01.", "010"))


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def _sides(cells: str, seat: int) -> tuple[int, int]:
    backwards = cells[::-1]
    return int(backwards.translate(_AS_BITS[seat]), 2), int(backwards.translate(_AS_BITS[1 - seat]), 2)


class Lines:
    def __init__(self, grid: SquareGrid) -> None:
        size = grid.columns
        self._all = _bits(grid.cells)
        # A line that runs sideways encloses nothing in the outer columns, and so cannot wrap round.
        inner = _bits(cell for cell in grid.cells if 0 < cell % size < size - 1)
        self._axes = ((1, inner), (size, self._all), (size - 1, inner), (size + 1, inner))
        self._rays = [
            [ray for way in AROUND if len(ray := tuple(grid.ray(cell, way))) > 1] for cell in grid.cells
        ]
        self._corners = [
            (1 << corner, _bits(grid.neighbours(corner, STRAIGHT)), _bits(grid.neighbours(corner, DIAGONAL)))
            for corner in (0, size - 1, size * (size - 1), size * size - 1)
        ]

    def openings(self, cells: str, seat: int) -> list[int]:
        """The empty cells from which the seat encloses something."""
        bits, found = self._openings(*_sides(cells, seat)), []
        while bits:
            found.append((bits & -bits).bit_length() - 1)
            bits &= bits - 1
        return found

    def is_stuck(self, cells: str) -> bool:
        """Whether neither seat can enclose anything."""
        black, white = _sides(cells, 0)
        return not (self._openings(black, white) or self._openings(white, black))

    def enclosed(self, cells: str, cell: int, seat: int) -> list[int]:
        mine, theirs = "10" if seat else "01"
        found: list[int] = []
        for ray in self._rays[cell]:
            if cells[ray[0]] == theirs:
                for length, end in enumerate(ray):
                    if cells[end] != theirs:
                        if cells[end] == mine:
                            found += ray[:length]
                        break
        return found

    def advantage(self, cells: str, seat: int) -> int:
        """Below 500. Corners and a choice of moves decide a match; discs count only near its end."""
        mine, theirs = _sides(cells, seat)
        lead = 3 * (self._openings(mine, theirs).bit_count() - self._openings(theirs, mine).bit_count())
        for corner, beside, inside in self._corners:
            edge = (mine & beside).bit_count() - (theirs & beside).bit_count()
            if corner & (mine | theirs):
                lead += 3 * edge + (40 if corner & mine else -40)
            else:
                lead -= 5 * edge + 15 * (bool(mine & inside) - bool(theirs & inside))
        if (self._all ^ mine ^ theirs).bit_count() <= 10:
            lead += 2 * (mine.bit_count() - theirs.bit_count())
        return lead

    def _openings(self, mine: int, theirs: int) -> int:
        ends = 0
        for step, inner in self._axes:
            between = theirs & inner
            onwards, back = mine << step & between, mine >> step & between
            while onwards or back:
                onwards, back = onwards << step, back >> step
                ends |= onwards | back
                onwards, back = onwards & between, back & between
        return ends & (self._all ^ mine ^ theirs)


lines_of = cache(Lines)
