"""The crane above, the stacks below it, and at the bottom the seesaws with their weights."""

from collections.abc import Iterator

from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Disc,
    Mark,
    Node,
    Path,
    Scene,
    Seat,
    Shape,
    Sound,
    Tone,
)
from spieltisch_games.seesaw.rules import NAMES, level_of
from spieltisch_games.seesaw.stacks import COLUMNS, HEART, ROWS, Ball, State

TONES: dict[str, Tone] = {
    tone: tone for tone in ("red", "blue", "yellow", "green", "purple", "orange", "teal", "pink")
}
CRANE = "crane"
FLOOR = 2 + ROWS
"""Above the rows are one for the crane, and one in which balls fly."""
FRAME = (
    Path("rail", ((0, 0), (COLUMNS, 0)), 0.08, tone="pencil"),
    Path("limit", ((0, 2), (COLUMNS, 2)), 0.04, dashed=True, tone="red"),
)
BUTTONS = (
    Button("left", "←", token="left", key="ArrowLeft", label=t("way.left")),
    Button("drop", t("token.drop"), token="drop", key="ArrowDown"),
    Button("right", "→", token="right", key="ArrowRight", label=t("way.right")),
)


def draw(view: State, *, playing: bool) -> Scene:
    crane = view.crane.get(3)
    balls = [
        _ball(
            ball,
            column,
            FLOOR - 1 - row,
            "good" if ball.id in view.marked else "wrong" if row >= ROWS else None,
        )
        for (column, row), ball in view.places().items()
    ]
    if view.flight:
        balls.append(_ball(view.flight.ball, view.flight.column, 1))
    claw = Shape("claw", "rect", x=crane + 0.25, y=-0.1, w=0.5, h=0.25, tone="grey", group=CRANE)
    held = replace(_ball(view.waiting[0], crane, 0), group=CRANE)
    nodes = (*FRAME, *_seesaws(view), *_columns(view), *balls, claw, held)
    bar: list[Node] = [
        *(BUTTONS if playing else ()),
        Caption("next", t("label.next")),
        _ball(view.waiting[1], 0, 0),
    ]
    if view.marked:
        bar.append(Sound(f"chime{view.marked[0]}.{view.dropped}", ((587, 0.07), (880, 0.12))))
    level = t("label.level", number=level_of(view.dropped))
    seat = Seat("seat", seat=0, score=t("points", count=view.points), text=level)
    board = Board("field", nodes, width=COLUMNS, height=FLOOR + 1, follow=CRANE if playing else None)
    return Scene((board, seat, Bar("bar", tuple(bar))), _status(view) if playing else None)


def _ball(ball: Ball, x: float, y: float, mark: Mark | None = None) -> Node:
    name = f"ball{ball.id}.{ball.laps}"
    if ball.colour == HEART:
        return Shape(name, "heart", x=x, y=y, tone="red", mark=mark, label=t("label.heart"))
    label = t("label.ball", tone=ball.colour, weight=ball.weight)
    return Disc(name, str(ball.weight), x=x, y=y, tone=TONES[ball.colour], mark=mark, label=label)


def _seesaws(view: State) -> Iterator[Node]:
    """Each pan stands on a post, and a beam joins the two posts."""
    for left in range(0, COLUMNS, 2):
        slope = view.lifts[left] - 1
        yield Shape(f"foot{left}", "triangle", x=left + 0.75, y=FLOOR + 0.25, w=0.5, h=0.5, tone="grey")
        yield Shape(
            f"beam{left}",
            "rect",
            x=left + 0.45,
            y=FLOOR + 0.24,
            w=1.1,
            h=0.08,
            angle=18 * slope,
            tone="brown",
        )
    for column, lift in enumerate(view.lifts):
        top, foot = FLOOR - lift, FLOOR + 0.28 - 0.16 * (lift - 1)
        yield Shape(f"pan{column}", "rect", x=column + 0.06, y=top - 0.04, w=0.88, h=0.1, tone="brown")
        yield Shape(
            f"post{column}", "rect", x=column + 0.46, y=top + 0.02, w=0.08, h=foot - top, tone="brown"
        )
        yield Caption(f"weight{column}", str(view.weight(column)), 0.36, x=column, y=FLOOR + 0.5, h=0.5)


def _columns(view: State) -> Iterator[Node]:
    for column, name in enumerate(NAMES):
        label = t("label.column", column=name, weight=view.weight(column), room=view.room(column))
        yield Shape(name, x=column, h=FLOOR + 1, token=name, key=name, label=label)


def _status(view: State) -> Text:
    if not view.gained:
        return t("status.drop")
    return t("status.chain" if view.chain > 1 else "status.gained", points=view.gained, chain=view.chain)
