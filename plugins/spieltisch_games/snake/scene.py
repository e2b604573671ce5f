"""A snake drawn on squared paper."""

from collections.abc import Iterator
from itertools import pairwise

from spieltisch import t
from spieltisch.kits.arcade import CROSS
from spieltisch.scene import (
    Board,
    Button,
    Caption,
    Disc,
    Grid,
    Image,
    Mark,
    Node,
    Pad,
    Path,
    Point,
    Scene,
    Seat,
    Shape,
    Sound,
)
from spieltisch_games.snake.rules import SHEET, SIDE, STEP, State

GIRTH = 0.72
RULING = Grid("ruling", SIDE, SIDE, w=SIDE, h=SIDE, tone="pencil")
WALL = Path("wall", ((0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE), (0, 0)), 0.22, tone="red")
COVER = (
    Shape("cover", "area", w=SIDE, h=SIDE, tone="brown"),
    Caption("paused", t("label.paused"), 2.4, y=8, w=SIDE, h=4),
)
HEADS = {"right": (0, "▶"), "down": (90, "▼"), "left": (180, "◀"), "up": (270, "▲")}


def draw(view: State, pace: int, *, walled: bool, playing: bool) -> Scene:
    frame = (RULING, WALL) if walled else (RULING,)
    nodes = COVER if view.phase == "paused" else (*frame, *_rings(view), *_snake(view, pace))
    panels = (
        Board("sheet", nodes, width=SIDE, height=SIDE),
        Seat("seat", (_sound(view),), seat=0, score=t("points", count=view.points)),
    )
    if not playing or view.over:
        return Scene(panels)
    token = "pause" if view.phase == "crawling" else "go"
    pad = Pad("pad", (*CROSS, Button("pause", t(f"label.{token}"), token=token, key="Space")), swipe=True)
    return Scene((*panels, pad), t(f"status.{view.phase}"))


def _rings(view: State) -> Iterator[Node]:
    if view.ring is not None:
        x, y = SHEET.xy(view.ring)
        label = t("label.ring", cell=SHEET.names[view.ring])
        yield Image(f"ring{view.rings}", "ring.svg", "○", x=x, y=y, tone="red", label=label)
    if view.big is not None:
        (x, y), worth = SHEET.xy(view.big), view.big_worth
        label = t("label.big", cell=SHEET.names[view.big], count=worth)
        mark: Mark | None = "dim" if worth == 1 else None
        yield Disc(
            "big", str(worth), x=x - 0.3, y=y - 0.3, w=1.6, h=1.6, tone="yellow", mark=mark, label=label
        )


def _snake(view: State, pace: int) -> Iterator[Node]:
    """A line and a head. Lines do not glide, so this one ends where the head was a tick ago."""
    body, share = view.body, view.along / STEP
    tail = _between(body[-1] if view.vacated is None else view.vacated, body[-1], share)
    neck = _between(body[1], body[0], share if view.over else max(view.along - pace, 0) / STEP)
    lines = [[tail, _centre(body[-1])]]
    for behind, cell in pairwise(reversed(body)):
        point = neck if cell == body[0] else _centre(cell)
        if not _touch(behind, cell):
            lines.append([point])
        elif _in_line(lines[-1][-2:], point):
            lines[-1][-1] = point
        else:
            lines[-1].append(point)
    for number, line in enumerate(lines):
        yield Path(f"body{number}", tuple(line), GIRTH, tone="green")
    x, y = _between(body[1], body[0], share)
    angle, sign = HEADS[view.heading]
    picture = "dazed.svg" if view.phase in ("bitten", "crashed") else "head.svg"
    yield Image("head", picture, sign, x=x - 0.8, y=y - 0.8, w=1.6, h=1.6, angle=angle, tone="green")


def _in_line(points: list[Point], point: Point) -> bool:
    return len(points) == 2 and any(points[0][axis] == points[1][axis] == point[axis] for axis in (0, 1))


def _centre(cell: int) -> Point:
    x, y = SHEET.xy(cell)
    return x + 0.5, y + 0.5


def _touch(one: int, other: int) -> bool:
    """Neighbours across the edge do not."""
    (x, y), (u, v) = SHEET.xy(one), SHEET.xy(other)
    return abs(x - u) + abs(y - v) <= 1


def _between(start: int, end: int, share: float) -> Point:
    (x, y), (u, v) = _centre(start), _centre(end)
    return (x + (u - x) * share, y + (v - y) * share) if _touch(start, end) else (u, v)


def _sound(view: State) -> Sound:
    if view.over:
        return Sound("end", ((330, 0.12), (247, 0.12), (165, 0.3)), "triangle")
    return Sound(f"gulp{view.points}", ((660, 0.05), (880, 0.07)) if view.points else ())
