"""Dots on paper. A line has the colour of whoever drew it, and a box also bears its owner's sign."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.scene import Board, Caption, Disc, Grid, Node, Path, Point, Scene, Seat, Shape, Tile, Tone
from spieltisch_games.dots_and_boxes.paper import Paper
from spieltisch_games.dots_and_boxes.rules import State

TONES: tuple[Tone, ...] = ("blue", "red", "green", "purple")
MARGIN = 0.5
REACH = 0.7
"""The side of the diamond around a free line. These fill the sheet, so a tap finds the nearest line."""


def draw(paper: Paper, view: State, seat_count: int, on_turn: bool) -> Scene:
    boxes = (
        node for box, owner in enumerate(view.boxes) if owner != EMPTY for node in _box(paper, box, owner)
    )
    lines = (_line(paper, line, drawn, line == view.last) for line, drawn in enumerate(view.lines))
    side = paper.size + 2 * MARGIN
    nodes = (*_guides(paper), *boxes, *lines, *_dots(paper))
    board = Board("board", nodes, width=side, height=side, faint=True, strokes=True)
    seats = (
        Seat(
            f"seat{seat}",
            seat=seat,
            tone=TONES[seat],
            score=str(view.boxes.count(str(seat))),
            text=t("label.boxes"),
        )
        for seat in range(seat_count)
    )
    return Scene((board, *seats), _status(paper, view, on_turn) if EMPTY in view.boxes else None)


def _status(paper: Paper, view: State, on_turn: bool) -> Text | None:
    again = view.last is not None and view.lines[view.last] == str(view.turn)
    if not on_turn:
        return t("status.their_box", seat=view.turn) if again else None
    lacking = {sum(view.lines[side] == EMPTY for side in sides) for sides in paper.sides}
    if again:
        return t("status.again")
    return t("status.close" if 1 in lacking else "status.beware" if 2 in lacking else "status.draw")


def _place(paper: Paper, dot: int) -> Point:
    x, y = paper.dots.xy(dot)
    return x + MARGIN, y + MARGIN


@cached
def _line(paper: Paper, line: int, drawn: str, last: bool) -> Node:
    name, (start, end) = paper.names[line], (_place(paper, dot) for dot in paper.ends[line])
    if drawn == EMPTY:
        x, y = ((one + other - REACH) / 2 for one, other in zip(start, end, strict=True))
        label = t("label.free", line=name)
        return Tile(f"free.{name}", x=x, y=y, w=REACH, h=REACH, angle=45, token=name, label=label)
    tone, label = TONES[int(drawn)], t("label.drawn", line=name)
    return Path(
        name, (start, end), 0.11 if last else 0.08, tone=tone, mark="last" if last else None, label=label
    )


@cached
def _box(paper: Paper, box: int, owner: str) -> tuple[Node, Node]:
    (x, y), name, tone = paper.boxes.xy(box), paper.boxes.names[box], TONES[int(owner)]
    label = t("label.box", box=name, seat=int(owner))
    return (
        Shape(f"box.{name}", x=x + MARGIN, y=y + MARGIN, tone=tone),
        Disc(f"sign.{name}", x=x + MARGIN + 0.2, y=y + MARGIN + 0.2, w=0.6, h=0.6, tone=tone, label=label),
    )


@cached
def _guides(paper: Paper) -> tuple[Node, ...]:
    """Faint dashes where lines can go, so that the boxes are seen before any is drawn."""
    near, far = MARGIN, MARGIN + paper.size
    across = [((near, near + index), (far, near + index)) for index in range(paper.size + 1)]
    down = [((y, x), (other_y, other_x)) for (x, y), (other_x, other_y) in across]
    return tuple(
        Path(f"guide.{index}", ends, 0.02, dashed=True, tone="pencil", mark="dim")
        for index, ends in enumerate(across + down)
    )


@cached
def _dots(paper: Paper) -> tuple[Node, ...]:
    size = paper.size
    return Grid("dots", size, size, "dots", x=MARGIN, y=MARGIN, w=size, h=size), *_legend(paper)


def _legend(paper: Paper) -> Iterator[Caption]:
    for index in range(paper.size + 1):
        letter, number = paper.dots.names[index][0], str(index + 1)
        yield Caption(f"column.{letter}", letter, 0.24, x=index, h=0.35, tone="pencil")
        yield Caption(f"row.{number}", number, 0.24, y=index, w=0.38, tone="pencil")
