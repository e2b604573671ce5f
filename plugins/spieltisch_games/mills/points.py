"""The 24 points: eight on each ring, anticlockwise from its top left corner. Ring `a` is outermost."""

POINTS = range(24)
NAMES = tuple(f"{point % 8 + 1}{'abc'[point // 8]}" for point in POINTS)
POINT = {name: point for point, name in enumerate(NAMES)}

_SIDES = [(ring + at, ring + at + 1, ring + (at + 2) % 8) for ring in (0, 8, 16) for at in (0, 2, 4, 6)]
_SPOKES = [(at, at + 8, at + 16) for at in (1, 3, 5, 7)]
MILLS = (*_SIDES, *_SPOKES)
MILLS_AT = [[mill for mill in MILLS if point in mill] for point in POINTS]
NEIGHBOURS = [
    [near for a, b, c in MILLS_AT[point] for near in ((a, c) if point == b else (b,))] for point in POINTS
]


def mills_at(cells: str, point: int) -> list[tuple[int, int, int]]:
    """The closed mills to which the stone on this point belongs."""
    return [(a, b, c) for a, b, c in MILLS_AT[point] if cells[a] == cells[b] == cells[c]]
