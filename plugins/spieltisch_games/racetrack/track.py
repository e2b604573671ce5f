"""A track and its geometry. All is in integers, so that every machine agrees on what touches a wall."""

import heapq
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from spieltisch.kits.caching import cached
from spieltisch.kits.grid import AROUND

WIDTH, HEIGHT = 31, 26
FINE = 10
"""Cars stand on whole points. Walls and distances are given in tenths."""

Spot = tuple[int, int]
Edge = tuple[Spot, Spot]


class Track(Struct, frozen=True):
    walls: tuple[tuple[Spot, ...], ...]
    """The outer and the inner one, each a closed line, in tenths."""
    starts: tuple[Spot, ...]
    """Side by side in one column, from the top. The line runs half a square in front of them."""
    heading: int
    """1 if the race starts to the right, and -1 if to the left."""

    @property
    def line(self) -> Edge:
        """In tenths, from wall to wall."""
        (x, top), (_, bottom), half = self.starts[0], self.starts[-1], FINE // 2
        x = x * FINE + self.heading * half
        return (x, top * FINE - half), (x, bottom * FINE + half)


def meeting(start: Spot, end: Spot, edge: Edge) -> Fraction | None:
    """The share of a step after which it first touches the edge, if it does."""
    x, y = start[0] * FINE, start[1] * FINE
    dx, dy = end[0] * FINE - x, end[1] * FINE - y
    ax, ay, bx, by = edge[0][0] - x, edge[0][1] - y, edge[1][0] - x, edge[1][1] - y
    side_a, side_b = dx * ay - dy * ax, dx * by - dy * bx
    if side_a * side_b > 0 or start == end:
        return None
    if side_a == side_b:
        # Both lie on one straight line.
        (near, far), whole = sorted((ax * dx + ay * dy, bx * dx + by * dy)), dx * dx + dy * dy
        return Fraction(max(near, 0), whole) if near <= whole and far >= 0 else None
    part, whole = ax * by - ay * bx, side_b - side_a
    return Fraction(part, whole) if 0 <= part * whole <= whole * whole else None


class Course:
    """What can be worked out about a track. Get one from `course_of`."""

    _BLOCK = 3

    def __init__(self, track: Track) -> None:
        self.track = track
        self._line = track.line
        self._edges = [
            (min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]), (a, b))
            for wall in track.walls
            for a, b in pairwise((*wall, wall[0]))
        ]

    def impact(self, start: Spot, end: Spot) -> Fraction | None:
        """The share of a step after which it first touches a wall, if it does."""
        shares = [
            share for edge in self._near(start, end) if (share := meeting(start, end, edge)) is not None
        ]
        return min(shares) if shares else None

    def clear(self, start: Spot, end: Spot) -> bool:
        return self.impact(start, end) is None

    def crossing(self, start: Spot, end: Spot) -> int:
        """1 for a step forwards over the line, -1 for one backwards, and otherwise 0."""
        after = self.beyond(end) > 0
        if (self.beyond(start) > 0) == after or meeting(start, end, self._line) is None:
            return 0
        return 1 if after else -1

    def beyond(self, spot: Spot) -> int:
        """The column behind the line: 1 is the first."""
        return (spot[0] - self.track.starts[0][0]) * self.track.heading

    @property
    @cached
    def to_line(self) -> dict[Spot, int]:
        """The length of the way forwards to the line, from every point that has one at speed 1."""
        found: dict[Spot, int] = {}
        queue = [(FINE, spot) for spot in self.track.starts]
        while queue:
            way, spot = heapq.heappop(queue)
            if spot not in found:
                found[spot] = way
                for dx, dy in AROUND:
                    near = spot[0] + dx, spot[1] + dy
                    if near not in found and self.clear(near, spot) and not self.crossing(near, spot):
                        heapq.heappush(queue, (way + (14 if dx and dy else FINE), near))
        return found

    @cached_property
    def lap(self) -> int | None:
        """The way round for the worst-placed car, or None if there is a car that has none."""
        firsts = [(x + self.track.heading, y) for x, y in self.track.starts]
        if all(first in self.to_line for first in firsts) and all(map(self.clear, self.track.starts, firsts)):
            return max(self.to_line[first] for first in firsts) + FINE
        return None

    def _near(self, start: Spot, end: Spot) -> list[Edge]:
        (x, y), (to_x, to_y), size = start, end, self._BLOCK
        return self._within((x // size, y // size, to_x // size, to_y // size))

    @cached
    def _within(self, blocks: tuple[int, ...]) -> list[Edge]:
        size = self._BLOCK * FINE
        left, right = min(blocks[::2]) * size, (max(blocks[::2]) + 1) * size
        top, bottom = min(blocks[1::2]) * size, (max(blocks[1::2]) + 1) * size
        return [
            edge
            for x0, y0, x1, y1, edge in self._edges
            if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top
        ]


@cached
def course_of(track: Track) -> Course:
    return Course(track)
