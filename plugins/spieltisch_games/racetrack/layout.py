"""Lays out a new track: a loop through a coarse lattice, with lanes and bends of random sizes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from spieltisch import Context
from spieltisch_games.racetrack.track import FINE, Spot, Track, course_of

COLUMNS, ROWS = 4, 3
"""The blocks that a loop may enclose."""
PITCH, RIM = 6, 3
"""The squares between two neighbouring straights, and between the outermost and the paper's edge."""
SHORTEST = 16
"""Sides of blocks that a loop runs along."""
WIDE, NARROW = 25, 15
"""From the middle of a straight to its wall, in tenths."""

Loop = tuple[Spot, ...]


def new_track(ctx: Context) -> Track:
    """Only a track round which every car has a way is returned."""
    while True:
        track = _sketch(ctx)
        if course_of(track).lap is not None:
            return track


def _sketch(ctx: Context) -> Track:
    loop = loops()[ctx.roll(len(loops())) - 1]
    # Each straight has room to its outer and its inner wall. The first is the start, and takes six cars.
    widths = ((WIDE, WIDE), (WIDE, WIDE), (NARROW, WIDE), (WIDE, NARROW))
    rooms = [(WIDE + FINE, WIDE), *(widths[ctx.roll(len(widths)) - 1] for _ in loop[1:])]
    corners = [(RIM + PITCH * x, RIM + PITCH * y) for x, y in loop]
    sweeps = [25 + 5 * ctx.roll(6) for _ in loop]
    outer = _rounded(_beside(corners, [room for room, _ in rooms]), sweeps, 1)
    inner = _rounded(_beside(corners, [-room for _, room in rooms]), sweeps, -1)
    (right, y), (left, _) = corners[:2]
    heading = 1 if ctx.roll(2) == 1 else -1
    x = (left + right) // 2 - heading
    return Track((outer, inner), tuple((x, y + lane) for lane in range(-2, 4)), heading)


@cache
def loops() -> tuple[Loop, ...]:
    """The corners of every loop that fills the paper, clockwise from a long straight at the bottom."""
    found = []
    for chosen in range(1, 2 ** (COLUMNS * ROWS)):
        blocks = [
            (block % COLUMNS, block // COLUMNS) for block in range(COLUMNS * ROWS) if chosen >> block & 1
        ]
        fills = len({x for x, _ in blocks}) == COLUMNS and len({y for _, y in blocks}) == ROWS
        if fills and len(outline := _outline(blocks)) >= SHORTEST:
            corners = [b for a, b, c in _triples(outline) if a[0] != c[0] and a[1] != c[1]]
            for index, (_, (x, y), (to_x, _)) in enumerate(_triples(corners)):
                if y == ROWS and x - to_x >= 2:
                    found.append((*corners[index:], *corners[:index]))
    return tuple(found)


def _outline(blocks: Sequence[Spot]) -> list[Spot]:
    """Clockwise round the blocks. It is empty unless that is one loop which never meets itself."""
    sides = {
        side for x, y in blocks for side in pairwise(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)))
    }
    rim = sorted((a, b) for a, b in sides if (b, a) not in sides)
    onward, outline = dict(rim), [rim[0][0]]
    if len(onward) < len(rim):
        return []
    while (spot := onward[outline[-1]]) != outline[0]:
        outline.append(spot)
    return outline if len(outline) == len(rim) else []


def _triples(ring: Sequence[Spot]) -> Iterator[tuple[Spot, Spot, Spot]]:
    """Each point between its neighbours."""
    return zip((ring[-1], *ring[:-1]), ring, (*ring[1:], ring[0]), strict=True)


def _way(start: Spot, end: Spot) -> Spot:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def _beside(corners: Sequence[Spot], rooms: Sequence[int]) -> list[Spot]:
    """The corners, in tenths, of the line that runs so far to the left of each straight."""
    wall = []
    for index, (before, corner, after) in enumerate(_triples(corners)):
        (in_x, in_y), (out_x, out_y) = _way(before, corner), _way(corner, after)
        first, second = rooms[index - 1], rooms[index]
        x, y = corner[0] * FINE, corner[1] * FINE
        wall.append((x + in_y * first + out_y * second, y - in_x * first - out_x * second))
    return wall


def _rounded(wall: Sequence[Spot], sweeps: Sequence[int], side: int) -> tuple[Spot, ...]:
    """Each corner as a parabola of four edges, which is tighter on the inside of its bend."""
    points = []
    for (before, (x, y), after), sweep in zip(_triples(wall), sweeps, strict=True):
        (in_x, in_y), (out_x, out_y) = _way(before, (x, y)), _way((x, y), after)
        outside = (in_x * out_y - in_y * out_x) == side
        shortest = min(abs(other[0] - x) + abs(other[1] - y) for other in (before, after))
        reach = min(sweep if outside else sweep // 2, shortest // 2)
        for part in range(5):
            back, on = reach * (4 - part) ** 2 // 16, reach * part**2 // 16
            points.append((x - in_x * back + out_x * on, y - in_y * back + out_y * on))
    return tuple(dict.fromkeys(points))
