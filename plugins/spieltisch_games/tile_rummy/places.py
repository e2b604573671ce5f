"""Where the melds lie. The table as the turn found it decides, so none moves while another is built."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.kits.melds import Meld

NARROW, WIDE = 10, 14
"""The columns of the mat. It is narrow while there is little on it, so that tiles are large on a phone."""
LEAST_ROWS, FREE_ROWS = 5, 2
SPARE = 2
"""The columns after a meld: for one more tile, and for the place that takes it."""


class Place(NamedTuple):
    column: int
    row: int
    width: int


class Mat(NamedTuple):
    columns: int
    rows: int
    places: list[Place]


def lay_out(table: Sequence[Meld], draft: Sequence[Meld]) -> Mat:
    """A meld keeps the place of the one that it was made from. One that is new or too long gets a row."""
    columns = NARROW
    places, rows = _packed(table, columns)
    if rows + FREE_ROWS > LEAST_ROWS + 1 or any(len(meld) + SPARE > NARROW for meld in table):
        columns = WIDE
        places, rows = _packed(table, columns)
    least_rows = max(LEAST_ROWS, rows + FREE_ROWS)
    if draft == table:
        return Mat(columns, least_rows, places)
    origins, chosen = _origins(table, draft), []
    for index, meld in enumerate(draft):
        place = places[origins[index]] if index in origins else None
        if place is None or place.width < min(len(meld) + 1, columns):
            place, rows = Place(0, rows, columns), rows + 1
        chosen.append(place)
    return Mat(columns, max(least_rows, rows), chosen)


def _packed(table: Sequence[Meld], columns: int) -> tuple[list[Place], int]:
    """Each meld in the first row that has room. The last of a row has the rest of it."""
    ends: list[int] = []
    places = []
    for meld in table:
        width = min(columns, len(meld) + SPARE)
        row = next((row for row, end in enumerate(ends) if end + width <= columns), len(ends))
        if row == len(ends):
            ends.append(0)
        places.append(Place(ends[row], row, width))
        ends[row] += width
    return [
        Place(column, row, columns - column if column + width == ends[row] else width)
        for column, row, width in places
    ], len(ends)


def _origins(table: Sequence[Meld], draft: Sequence[Meld]) -> dict[int, int]:
    """For melds of the draft, that of the table which is most like it. Both by their index."""
    before, now = [*map(Counter, table)], [*map(Counter, draft)]
    pairs = sorted(
        (old != new, -shared, abs(index - origin), index, origin)
        for index, new in enumerate(now)
        for origin, old in enumerate(before)
        if (shared := (old & new).total())
    )
    origins: dict[int, int] = {}
    for *_, index, origin in pairs:
        if index not in origins and origin not in origins.values():
            origins[index] = origin
    return origins
