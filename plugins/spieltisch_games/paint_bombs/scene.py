"""The yard from above. Few nodes change in a tick, and their ids are short, since all of that travels."""

from collections.abc import Iterator

from spieltisch import Text, Viewer, t
from spieltisch.kits.arcade import CROSS
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.puzzles import stopwatch
from spieltisch.scene import (
    Board,
    Button,
    Caption,
    Grid,
    Image,
    Node,
    Pad,
    Panel,
    Path,
    Point,
    Scene,
    Seat,
    Shape,
    Sound,
    Tone,
)
from spieltisch_games.paint_bombs.yard import (
    BLOCK,
    FLOOD,
    PICK_UPS,
    ROUND,
    STEP,
    WALL,
    YARD,
    Bomb,
    Painter,
    Splash,
    State,
)

TONES: tuple[Tone, ...] = ("red", "blue", "yellow", "green")
SIGNS = {"pot": "●", "bottle": "↔", "skate": "»", "shoe": "➜", "umbrella": "☂"}
RULING = Grid("g", YARD.columns, YARD.rows, w=YARD.columns, h=YARD.rows, tone="pencil")
PAD = Pad("k", (*CROSS, Button("bomb", t("label.bomb"), token="bomb", key="Space")))
ABOUT_TO_BURST = 12


def draw(view: State, viewer: Viewer) -> Scene:
    """Only the countdown asks for the seat. After it, all share one scene and its encoding."""
    if view.time < 0 and (seat := viewer.seat) is not None:
        return Scene(_panels(view), t("status.you", tone=TONES[seat], corner=seat))
    return Scene(_panels(view), _status(view))


def _status(view: State) -> Text | str:
    if view.ended is not None:
        return t("status.drawn") if view.winner is None else t("status.won", seat=view.winner)
    seconds = -((max(view.time, 0) - ROUND) // 20)
    return stopwatch(1000 * seconds) if seconds > 0 else t("event.flood")


def _panels(view: State) -> tuple[Panel, ...]:
    nodes = (
        *_ground(view.cells),
        *(node for splash in view.splashes for node in _splash(splash)),
        *(_bomb(bomb, view.time) for bomb in view.bombs),
        *(_painter(seat, one) for seat, one in enumerate(view.painters) if seat not in view.gone),
        *_countdown(view.time),
    )
    seats = (_seat(seat, view.wins[seat], one) for seat, one in enumerate(view.painters))
    return (Board("y", nodes, width=YARD.columns, height=YARD.rows), *seats, PAD)


@cached
def _ground(cells: str) -> tuple[Node, ...]:
    return (RULING, *(_thing(cell, sign) for cell, sign in enumerate(cells) if sign != EMPTY))


@cached
def _thing(cell: int, sign: str) -> Node:
    (x, y), name = YARD.xy(cell), f"{cell:x}"
    if sign == FLOOD:
        return Shape(name, "rect", x=x, y=y, tone="purple")
    if sign == BLOCK:
        return Image(name, "block.svg", "██", x=x, y=y, tone="brown")
    if sign == WALL:
        return Image(name, "wall.svg", "▒▒", x=x, y=y, tone="grey")
    kind = PICK_UPS[sign]
    return Image(name, f"{kind}.svg", SIGNS[kind], x=x, y=y, tone="teal", label=t(f"pick_up.{kind}"))


@cached
def _splash(splash: Splash) -> tuple[Node, ...]:
    (x, y), name = YARD.xy(splash.cells[0]), f"{splash.cells[0]:x}.{splash.until}"
    xs, ys = zip(*map(YARD.xy, splash.cells), strict=True)
    tone = TONES[splash.seat]
    arms = ((min(xs), y), (max(xs), y), (x, y), (x, min(ys)), (x, max(ys)))
    return (
        Path(f"s{name}", tuple((u + 0.5, v + 0.5) for u, v in arms), 0.8, tone=tone),
        Image(f"c{name}", f"{tone}-splat.svg", "✹", x=x - 0.5, y=y - 0.5, w=2, h=2, tone=tone),
        Sound(f"n{name}", ((200, 0.18),), "noise"),
    )


def _bomb(bomb: Bomb, time: int) -> Node:
    x, y = _between(bomb.cell, bomb.cell if bomb.came_from is None else bomb.came_from, 0.5)
    tone, swell = TONES[bomb.seat], 0.12 if bomb.due - time < ABOUT_TO_BURST else 0
    side = 1 + 2 * swell
    name = f"b{bomb.seat}.{bomb.due}"
    return Image(name, f"{tone}-bomb.svg", "◉", x=x - swell, y=y - swell, w=side, h=side, tone=tone)


def _painter(seat: int, painter: Painter) -> Node:
    x, y = _between(painter.cell, painter.to, painter.along / STEP)
    tone = TONES[seat]
    if painter.out:
        return Image(f"p{seat}", f"{tone}-out.svg", "✕", x=x, y=y, tone=tone, mark="dim")
    picture = f"{tone}-umbrella.svg" if painter.umbrella else f"{tone}.svg"
    return Image(f"p{seat}", picture, str(seat + 1), x=x, y=y, tone=tone)


def _between(start: int, end: int, share: float) -> Point:
    """A whole number stays one, which takes an eighth of the bytes."""
    (x, y), (u, v) = YARD.xy(start), YARD.xy(end)
    return x if x == u else x + (u - x) * share, y if y == v else y + (v - y) * share


def _countdown(time: int) -> Iterator[Node]:
    if time < 0:
        count = -(time // 20)
        yield Shape("sign", "circle", x=4.5, y=3.5, w=4, h=4, tone="pen")
        yield Caption(f"count{count}", str(count), 2.4, x=4.5, y=3.5, w=4, h=4, tone="paper")
        yield Sound(f"beep{count}", ((440, 0.1),))


def _seat(seat: int, wins: int, painter: Painter) -> Seat:
    """The gear is one short line, so that no plate grows and shifts the yard."""
    gear = (
        f"●{painter.bombs} ↔{painter.reach}"
        + f" »{painter.skates}" * bool(painter.skates)
        + " ➜" * painter.shoe
    )
    return Seat(
        str(seat), seat=seat, tone=TONES[seat], score=str(wins), text=t("label.out") if painter.out else gear
    )
