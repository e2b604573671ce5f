"""The cross of forty fields, turned so that one's own yard lies at the bottom left."""

from collections.abc import Iterator

from spieltisch import Text, Viewer, t
from spieltisch.kits.caching import cached
from spieltisch.scene import Bar, Board, Button, Die, Disc, Node, Path, Point, Scene, Seat, Shape, Tone
from spieltisch_games.ludo.rules import (
    END,
    FIELDS,
    PIECES,
    ROLL,
    START,
    YARD,
    Rules,
    State,
    movable,
    target,
    tries,
)

TONES: tuple[Tone, ...] = ("red", "blue", "yellow", "green")
SIZE = 11
BAR = Bar("bar", (Button("roll", t("label.roll"), token=ROLL, key="r Space"),))
_QUARTER = ((4, 10), (4, 9), (4, 8), (4, 7), (4, 6), (3, 6), (2, 6), (1, 6), (0, 6), (0, 5))
_YARD = ((0.5, 8.5), (1.5, 8.5), (0.5, 9.5), (1.5, 9.5))


def draw(game: Rules, view: State, viewer: Viewer) -> Scene:
    me, mine = viewer.seat, viewer.on_turn
    side = 0 if me is None else game.corners[me]
    roll = ROLL if mine and not view.rolled else None
    tone = None if view.roller is None else TONES[game.corners[view.roller]]
    die = Die("die", view.die, view.throws, x=5, y=5, tone=tone, token=roll)
    nodes = [*_cross(side), die, *_pieces(game, view, side, me)]
    if mine and view.rolled:
        nodes += _targets(view)
    seats = (_seat(game, view, seat) for seat in range(game.seat_count))
    bar = [] if me is None or game.outcome(view) else [BAR]
    board = Board("board", tuple(nodes), width=SIZE, height=SIZE)
    return Scene((board, *bar, *seats), _status(view) if mine else None)


@cached
def _place(corner: int, step: int, piece: int = 0) -> Point:
    """Where a piece stands whose yard is so many corners clockwise from the bottom left."""
    x: float
    y: float
    if step == YARD:
        x, y = _YARD[piece]
    elif step > FIELDS:
        x, y = 5, 10 - (step - FIELDS)
    else:
        quarter, field = divmod(step - START, len(_QUARTER))
        (x, y), corner = _QUARTER[field], corner + quarter
    for _ in range(corner % 4):
        x, y = SIZE - 1 - y, x
    return x, y


def _spot(name: str, place: Point, size: float, tone: Tone) -> Shape:
    inset = (1 - size) / 2
    return Shape(name, "circle", x=place[0] + inset, y=place[1] + inset, w=size, h=size, tone=tone)


@cached
def _cross(side: int) -> tuple[Node, ...]:
    lap = [_place(0, step) for step in (*range(START, FIELDS + 1), START)]
    nodes: list[Node] = [Path("track", tuple((x + 0.5, y + 0.5) for x, y in lap), 0.06, tone="pencil")]
    for colour, tone in enumerate(TONES):
        corner = colour - side
        for name, first, last, rim in (
            ("yard", _place(corner, YARD, 0), _place(corner, YARD, 3), 0.25),
            ("goal", _place(corner, FIELDS + 1), _place(corner, END), 0),
        ):
            (left, right), (top, bottom) = map(sorted, zip(first, last, strict=True))
            w, h = right - left + 1 + 2 * rim, bottom - top + 1 + 2 * rim
            nodes.append(Shape(f"{name}.{tone}", x=left - rim, y=top - rim, w=w, h=h, tone=tone))
        x, y = _place(corner, START)
        nodes.append(Shape(f"door.{tone}", x=x, y=y, tone=tone))
        for piece in range(len(PIECES)):
            nodes.append(_spot(f"yard.{tone}.{piece}", _place(corner, YARD, piece), 0.7, "white"))
            nodes.append(_spot(f"goal.{tone}.{piece}", _place(corner, END - piece), 0.7, "white"))
        for step in range(START, START + len(_QUARTER)):
            # The arrow is writing, which shows on paper in the dark too.
            ground: Tone = "paper" if step == START else "white"
            nodes.append(_spot(f"field.{tone}.{step}", _place(corner, step), 0.84, ground))
        angle = (corner * 90 - 90) % 360
        nodes.append(
            Shape(f"way.{tone}", "arrow", x=x + 0.25, y=y + 0.25, w=0.5, h=0.5, angle=angle, tone=tone)
        )
    return tuple(nodes)


def _pieces(game: Rules, view: State, side: int, me: int | None) -> Iterator[Disc]:
    for seat, steps in enumerate(view.steps):
        corner, tone = game.corners[seat] - side, TONES[game.corners[seat]]
        for piece, step in enumerate(steps):
            trip = view.last if view.last and (view.last.seat, view.last.piece) == (seat, piece) else None
            yield _piece(seat, piece, tone, corner, step, seat == me, trip.start if trip else None)


@cached
def _piece(
    seat: int, piece: int, tone: Tone, corner: int, step: int, mine: bool, came_from: int | None
) -> Disc:
    x, y = _place(corner, step, piece)
    token = PIECES[piece] if mine else None
    passed = () if came_from is None else range(came_from + 1, step)
    return Disc(
        f"piece.{seat}.{piece}",
        PIECES[piece],
        x=x,
        y=y,
        tone=tone,
        mark=None if came_from is None else "last",
        label=t("label.piece", tone=tone, piece=PIECES[piece], where=_where(step)),
        token=token,
        key=token,
        via=tuple(_place(corner, field) for field in passed),
    )


def _targets(view: State) -> list[Shape]:
    """The field that a piece would reach moves it too."""
    steps = view.steps[view.turn]
    goals = {target(steps[piece], view.die): PIECES[piece] for piece in reversed(movable(steps, view.die))}
    areas = []
    for goal, piece in goals.items():
        (x, y), label = _place(0, goal), t("label.target", piece=piece, where=_where(goal))
        areas.append(Shape(f"target.{piece}", x=x, y=y, token=piece, label=label))
    return areas


def _where(step: int) -> Text:
    if step > FIELDS:
        return t("where.goal", number=step - FIELDS)
    return t("where.field", number=step) if step else t("where.yard")


def _seat(game: Rules, view: State, seat: int) -> Seat:
    if seat in view.home:
        text = t("label.place", number=view.home.index(seat) + 1)
    else:
        text = t("label.home", count=sum(step > FIELDS for step in view.steps[seat]))
    return Seat(f"seat{seat}", seat=seat, tone=TONES[game.corners[seat]], text=text)


def _status(view: State) -> Text:
    if view.rolled:
        return t("status.move", die=view.die)
    if (most := tries(view.steps[view.turn])) > 1:
        return t("status.tries", count=most - view.misses)
    return t("status.again" if view.roller == view.turn and view.die == 6 else "status.roll")
