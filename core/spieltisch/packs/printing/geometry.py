"""Where things stand on a page: the margins, and a frame for each drawing."""

import math
from typing import NamedTuple

from spieltisch.packs.printing.design import INCH, MOST_PER_PAGE, Design, paper_size
from spieltisch.packs.printing.sections import Section

Size = tuple[float, float]

LARGE_PRINT = 1.6
"""Text of 10 points gets 16."""
LARGE_SOLUTIONS = 1.45
"""Solutions are set small, so in large print they need this much more again."""
MARGIN = 0.5 * INCH
HEAD, FOOT, CAPTION, GAP = 30.0, 20.0, 15.0, 18.0
_GUTTER_STEPS = (0, 150, 300, 500, 700)
"""A book with more pages than one of these has another eighth of an inch at the binding."""


def gutter_for(pages: int) -> float:
    return sum(pages > step for step in _GUTTER_STEPS) * INCH / 8


class TypeArea(NamedTuple):
    """The printed part of a page. Large print lays a smaller one out, and magnifies it by `zoom`."""

    width: float
    height: float
    zoom: float
    gutter: float

    @classmethod
    def of(cls, design: Design, gutter: float) -> "TypeArea":
        (width, height), zoom = paper_size(design.paper), LARGE_PRINT if design.large_print else 1
        return cls((width - 2 * MARGIN - gutter) / zoom, (height - 2 * MARGIN) / zoom, zoom, gutter)

    def left(self, page: int) -> float:
        """Odd pages lie on the right of the binding."""
        return MARGIN + self.gutter * (page % 2)

    @property
    def top(self) -> float:
        """Of the body, which has the head above it and the foot below."""
        return self.height - HEAD


class Frames(NamedTuple):
    """The frames of a page, evenly spread and centred."""

    size: Size
    corners: list[tuple[float, float]]
    """The lower left of each."""

    @classmethod
    def of(cls, area: TypeArea, count: int, least: Size, keeps_shape: bool) -> "Frames":
        wide, high = least if all(least) else (1, 1)

        def room(columns: int) -> Size:
            rows = math.ceil(count / columns)
            return (area.width + GAP) / columns - GAP, (area.top - FOOT + GAP) / rows - GAP - CAPTION

        def scale(columns: int) -> float:
            return min(room(columns)[0] / wide, room(columns)[1] / high)

        columns = max(range(1, count + 1), key=scale)
        across, down = room(columns)
        width, height = (wide * scale(columns), high * scale(columns)) if keeps_shape else (across, down)
        corners = [
            (
                column * (across + GAP) + (across - width) / 2,
                area.top - row * (down + CAPTION + GAP) - CAPTION - (down + height) / 2,
            )
            for row, column in (divmod(place, columns) for place in range(count))
        ]
        return cls((width, height), corners)

    def hold(self, drawing: Size) -> bool:
        return self.size[0] >= drawing[0] and self.size[1] >= drawing[1]


def frames_for(section: Section, area: TypeArea, design: Design, *, solution: bool) -> Frames:
    """As many as the kind likes on a page, or fewer where its drawings would get too small."""
    infos = {item.print_info for item in section.items}
    sizes = [info.solution_frame if solution else info.frame for info in infos]
    more = LARGE_SOLUTIONS if solution and design.large_print else 1
    least = more * max(size[0] for size in sizes), more * max(size[1] for size in sizes)
    keeps_shape = all(least) and all(info.keeps_shape for info in infos)
    most = design.per_page or section.generator.per_page
    if solution:
        most = MOST_PER_PAGE if all(least) else min(max(2 * most, 6), MOST_PER_PAGE)
    elif design.per_page:
        return Frames.of(area, most, least, keeps_shape)
    for count in range(most, 1, -1):
        frames = Frames.of(area, count, least, keeps_shape)
        if frames.hold(least):
            return frames
    return Frames.of(area, 1, least, keeps_shape)
