"""Putting a file's rows together as grids, so that a missing row never shifts the next grid."""

from collections.abc import Iterator
from typing import Literal

from spieltisch.generator import Found, PuzzleFault
from spieltisch_generators.sudoku.cells import checked

Row = tuple[int, str]
"""A line's number, and its cells."""
Gap = Literal["empty", "rule"]
BAND_AT_MOST = 4
"""A run of more rows is taken for a whole grid."""


class Stack:
    """Rows come in runs, with gaps between them. A gap may part two grids, or two bands of one grid."""

    def __init__(self) -> None:
        self._run: list[Row] = []
        self._bands: list[list[Row]] = []
        self._band_gap: Gap | None = None

    def add(self, row: Row) -> None:
        self._run.append(row)

    def gap(self, gap: Gap) -> Iterator[Found]:
        if 0 < len(self._run) <= BAND_AT_MOST and self._band_gap in (None, gap):
            self._bands.append(self._run)
            self._run, self._band_gap = [], gap
        else:
            yield from self.end()

    def end(self) -> Iterator[Found]:
        bands, run = self._bands, self._run
        self._bands, self._run, self._band_gap = [], [], None
        if 0 < len(run) <= BAND_AT_MOST:
            bands, run = [*bands, run], []
        heights = {len(band) for band in bands}
        if len(bands) % 3 == 0 and heights != {1}:
            for i in range(0, len(bands), 3):
                yield from _grids([row for band in bands[i : i + 3] for row in band])
        else:
            yield from _grids([row for band in bands for row in band])
        yield from _grids(run)


def _grids(rows: list[Row]) -> Iterator[Found]:
    if len(rows) % 9 == 0:
        for i in range(0, len(rows), 9):
            yield Found(rows[i][0], _grid(rows[i : i + 9]))
    elif all(len(cells) != 9 for _, cells in rows):
        # Not a grid at all, but puzzles of one line each that are cut off.
        yield from (Found(line, checked(cells)) for line, cells in rows)
    elif len(rows) < 14:
        reason = f"too {'short' if len(rows) < 9 else 'long'}: {len(rows)} rows, not 9"
        yield Found(rows[0][0], PuzzleFault(reason))
    else:
        reason = f"the {len(rows)} rows up to line {rows[-1][0]} are no whole grids: put a title above each"
        yield Found(rows[0][0], PuzzleFault(reason))


def _grid(rows: list[Row]) -> str | PuzzleFault:
    grid = ""
    for line, cells in rows:
        row = checked(cells, 9)
        if isinstance(row, PuzzleFault):
            return PuzzleFault(f"{row} (the row on line {line})")
        grid += row
    return grid
