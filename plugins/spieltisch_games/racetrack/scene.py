"""The track on squared paper, with the nine points of the car on turn, and a steering pad."""

from collections.abc import Iterator

from spieltisch import Outcome, Text, Viewer, t
from spieltisch.kits.caching import cached
from spieltisch.scene import Board, Disc, Grid, Node, Panel, Path, Point, Scene, Seat, Shape, Tile, Tone
from spieltisch_games.racetrack.rules import FINISHED, STEERING, Car, State, open_digits, speed
from spieltisch_games.racetrack.track import FINE, HEIGHT, WIDTH, Spot, Track, course_of

TONES: tuple[Tone, ...] = ("red", "blue", "green", "orange", "purple", "teal")
ARROWS = dict(zip(STEERING, "↙↓↘←•→↖↑↗", strict=True))
KEY = 4
"""The side of one key of the pad, in squares."""


def draw(view: State, viewer: Viewer, outcome: Outcome | None) -> Scene:
    racing = [(seat, car) for seat, car in enumerate(view.cars) if seat not in view.gone]
    mine = viewer.on_turn
    nodes = list(_sheet(view.track))
    for seat, car in racing:
        nodes += _traces(seat, car)
    if not view.over:
        nodes += _points(view, mine)
    nodes += (_car(seat, car) for seat, car in racing)
    panels: list[Panel] = [Board("sheet", tuple(nodes), width=WIDTH - 1, height=HEIGHT - 1)]
    if viewer.seat is not None:
        panels.append(Board("pad", tuple(_pad(view, mine)), width=3 * KEY, height=3 * KEY, surface="none"))
    panels += (_seat(seat, car, outcome) for seat, car in racing)
    return Scene(tuple(panels), _status(view) if mine else None)


def _fine(spot: Spot) -> Point:
    return spot[0] / FINE, spot[1] / FINE


@cached
def _sheet(track: Track) -> tuple[Node, ...]:
    outer, inner = (tuple(map(_fine, wall)) for wall in track.walls)
    (x, top), (_, bottom) = map(_fine, track.line)
    edge = ((0, 0), (WIDTH - 1, 0), (WIDTH - 1, HEIGHT - 1), (0, HEIGHT - 1))
    arrow_x, arrow_y, angle = (
        x + 2.5 * track.heading - 0.75,
        (top + bottom) / 2 - 0.75,
        90 - 90 * track.heading,
    )
    return (
        Path("lawn", edge, 0, "green"),
        Path("road", outer, 0, "paper"),
        Path("infield", inner, 0, "green"),
        Grid("ruling", WIDTH - 1, HEIGHT - 1, w=WIDTH - 1, h=HEIGHT - 1),
        Path("outer", (*outer, outer[0]), 0.18),
        Path("inner", (*inner, inner[0]), 0.18),
        Path("line", ((x, top), (x, bottom)), 0.22, dashed=True, label=t("label.line")),
        Shape("way", "arrow", x=arrow_x, y=arrow_y, w=1.5, h=1.5, angle=angle, tone="pencil"),
    )


def _traces(seat: int, car: Car) -> Iterator[Node]:
    if len(car.trail) > 1:
        yield Path(f"trail.{seat}", car.trail, 0.07, tone=TONES[seat])
        yield Path(f"step.{seat}", car.trail[-2:], 0.2, tone=TONES[seat])
    if car.wreck:
        x, y = _fine(car.wreck)
        yield Shape(f"wreck.{seat}", "star", x=x - 0.7, y=y - 0.7, w=1.4, h=1.4, tone="yellow")


def _car(seat: int, car: Car) -> Disc:
    (x, y), (dx, dy) = car.spot, car.step
    label = t("label.car", seat=seat, x=x, y=y, dx=dx, dy=dy)
    return Disc(f"car.{seat}", x=x - 0.6, y=y - 0.6, w=1.2, h=1.2, tone=TONES[seat], label=label)


def _choices(view: State) -> dict[str, bool]:
    """For each digit that is open: whether its step stays on the track."""
    car, course = view.cars[view.turn], course_of(view.track)
    return {digit: course.clear(car.spot, car.aim(digit)) for digit in open_digits(view, view.turn)}


def _label(digit: str, clear: bool) -> Text:
    return t("label.steer" if clear else "label.wall", way=digit)


def _points(view: State, mine: bool) -> Iterator[Node]:
    car, tone = view.cars[view.turn], TONES[view.turn]
    if speed(car.step):
        x, y = car.aim("5")
        end = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        yield Path("momentum", (car.spot, end), 0.08, dashed=True, tone=tone)
    for digit, clear in _choices(view).items() if mine else ():
        x, y = car.aim(digit)
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            yield Path(
                f"aim.{digit}",
                ((x, y),),
                0.5,
                tone="paper",
                token=digit,
                label=_label(digit, clear),
            )
            yield Shape(
                f"point.{digit}",
                "ring" if clear else "cross",
                x=x - 0.4,
                y=y - 0.4,
                w=0.8,
                h=0.8,
                tone=tone if clear else "ink",
            )


def _pad(view: State, mine: bool) -> Iterator[Tile]:
    choices = _choices(view) if mine else {}
    for digit, (x, y) in STEERING.items():
        clear = choices.get(digit, True)
        yield Tile(
            f"steer.{digit}",
            ARROWS[digit] if clear else "✕",
            style="raised",
            x=(x + 1) * KEY + 0.15,
            y=(y + 1) * KEY + 0.15,
            w=KEY - 0.3,
            h=KEY - 0.3,
            token=digit,
            key=digit,
            label=_label(digit, clear),
        )


def _seat(seat: int, car: Car, outcome: Outcome | None) -> Seat:
    """A race ends with the squares by which each car is beyond the line or short of it."""
    if not outcome or len(outcome.scores) == 1:
        return Seat(f"seat{seat}", seat=seat, tone=TONES[seat], text=_plate(car))
    squares = outcome.scores[seat]
    text = t("label.beyond" if squares >= 0 else "label.short")
    return Seat(f"seat{seat}", seat=seat, tone=TONES[seat], score=str(abs(squares)), text=text)


def _plate(car: Car) -> Text:
    if car.crossings >= FINISHED:
        return t("label.finished")
    return t("label.gravel", count=car.gravel) if car.gravel else t("label.speed", speed=speed(car.step))


def _status(view: State) -> Text:
    if any(car.crossings >= FINISHED for seat, car in enumerate(view.cars) if seat not in view.gone):
        return t("status.last")
    if not any(_choices(view).values()):
        return t("status.doomed")
    return t("status.drive" if speed(view.cars[view.turn].step) else "status.start", number=view.round)
