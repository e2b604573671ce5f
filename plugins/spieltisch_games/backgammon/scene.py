"""The board with the viewer's home at the bottom right, and its points numbered as the viewer counts them."""

from collections.abc import Iterator
from itertools import compress, filterfalse
from operator import attrgetter

from msgspec.structs import replace

from spieltisch import Text, t
from spieltisch.kits.buttons import button
from spieltisch.kits.caching import cached, latest_parts
from spieltisch.scene import Bar, Board, Caption, Die, Disc, Node, Path, Point, Scene, Seat, Shape, Tone
from spieltisch_games.backgammon.rules import DONE, NAMES, UNDO, Rules, Stacks, State, dice_of, pips
from spieltisch_games.backgammon.steps import BAR, HOME, OFF

TONES: tuple[Tone, Tone] = ("white", "black")
WIDTH, HEIGHT = 14, 13
EDGE = 0.5
"""The strip for the numbers."""
STACK = 5
"""How many checkers a point shows in a row. The last of them bears the number of a higher stack."""
BAR_X, TRAY_X = 6, 13

_token = attrgetter("token")


def draw(game: Rules, view: State, viewer: int | None, on_turn: bool) -> Scene:
    near, trying, made = viewer or 0, on_turn and bool(view.tries), latest_parts(game).made
    view = view.tried if trying else view
    movable, fresh = view.movable, view.fresh
    fixed: list[Disc] = []
    free: list[Disc] = []
    for seat, stacks in enumerate(view.stacks):
        latest = "" if fresh and seat == view.turn else view.moved[seat]
        lower, upper = made((near, seat), _checkers, seat, stacks, seat == near, latest)
        fixed, free = fixed + lower, free + upper
    areas = made(near, _areas, view.stacks[near], view.stacks[1 - near])
    nodes = (*_FRAME, *areas, *fixed, *free, *_dice(view, near, movable))
    board = Board("board", nodes, width=WIDTH, height=HEIGHT, surface="wood")
    bar = Bar("bar", _buttons(view) if trying else ())
    status = t("status.confirm") if trying and not movable else _status(view, viewer, movable)
    return Scene((board, bar, *made("seats", _seats, view.stacks)), status, eager=True)


def _seats(stacks: tuple[Stacks, ...]) -> list[Seat]:
    return [
        Seat(f"seat{seat}", seat=seat, tone=tone, text=t("seat_line", count=pips(stacks[seat])))
        for seat, tone in enumerate(TONES)
    ]


def _buttons(tried: State) -> tuple[Node, ...]:
    """Both stand there from the first try on, so that neither moves when the last die is used."""
    undo, done = replace(button(UNDO, key="u Backspace"), repeat=True), button(DONE, key="d")
    return undo, replace(done, mark="dim") if tried.movable else replace(done, tone="green")


def _status(view: State, viewer: int | None, movable: bool) -> Text | None:
    if not movable:
        return t("status.stuck", seat=view.turn) if view.dice and pips(view.stacks[view.turn]) else None
    if viewer != view.turn:
        return None
    mine = view.stacks[view.turn]
    task = "enter" if mine[BAR] else "move" if any(mine[HOME + 1 :]) else "bear_off"
    return t(f"status.{task}", dice=view.dice)


def _column(place: int) -> Point:
    """The top left corner of the near side's place, which is `STACK` high."""
    if place in (OFF, BAR):
        return (TRAY_X, HEIGHT - EDGE - STACK) if place == OFF else (BAR_X, EDGE)
    along = 12 - place if place <= 12 else place - 13
    return along + (along >= BAR_X), HEIGHT - EDGE - STACK if place <= 12 else EDGE


def _areas(mine: Stacks, theirs: Stacks) -> list[Shape]:
    facing = (0, *map(len, theirs[BAR - 1 : OFF : -1]), 0)
    return list(map(_area, range(BAR + 1), map(len, mine), facing))


@cached
def _area(place: int, mine: int, theirs: int) -> Shape:
    (x, y), name = _column(place), NAMES[place]
    kind = name if place in (OFF, BAR) else "mine" if mine else "theirs" if theirs else "empty"
    label = t(f"label.{kind}", point=place, count=mine or theirs)
    return Shape(f"place.{name}", x=x, y=y, h=STACK, token=name, label=label)


def _checkers(seat: int, stacks: Stacks, near: bool, latest: str) -> tuple[list[Disc], list[Disc]]:
    """One side's. Those that can be picked up come apart, so that they can lie on top."""
    checkers = [
        _checker(seat, letter, near, place, height, letter == stack[-1], letter in latest)
        for place, stack in compress(enumerate(stacks), stacks)
        for height, letter in enumerate(stack)
    ]
    return (list(filterfalse(_token, checkers)), list(filter(_token, checkers))) if near else (checkers, [])


@cached
def _checker(seat: int, letter: str, near: bool, place: int, height: int, top: bool, moved: bool) -> Disc:
    x, y = _column(place)
    lift = min(height, STACK - 1)
    # Stacks grow from the edge of the board, and on the bar from its middle.
    y += STACK - 1 - lift if place <= 12 or place == BAR else lift
    return Disc(
        f"checker.{seat}{letter}",
        str(height + 1) if top and height >= STACK else "",
        x=x,
        y=y if near else HEIGHT - 1 - y,
        tone=TONES[seat],
        mark="last" if moved else None,
        token=NAMES[place] if near and top and place != OFF else None,
        label=t("label.checker", place=NAMES[place]) if near and top and place != OFF else None,
    )


def _dice(view: State, near: int, playable: bool) -> Iterator[Die]:
    """On the thrower's right. A double shows four, and those that are used up are pale."""
    thrown, size = dice_of(view.roll), 1.4
    for index, value in enumerate(thrown):
        seat = index if view.opening else view.turn
        middle = 10 if seat == near else 3
        x = middle - size / 2 if view.opening else middle + (index - len(thrown) / 2) * size
        left = playable and thrown[index:].count(value) <= view.dice.count(value)
        die = Die(f"die.{index}", value, view.throws, x=x, y=(HEIGHT - size) / 2, w=size, h=size)
        yield replace(die, tone=TONES[seat], mark=None if left else "dim")


def _frame() -> Iterator[Node]:
    yield Shape("middle", x=BAR_X, y=EDGE, h=HEIGHT - 2 * EDGE, tone="brown")
    yield Path("rim", ((0, EDGE), (TRAY_X, EDGE), (TRAY_X, HEIGHT - EDGE), (0, HEIGHT - EDGE), (0, EDGE)))
    for name, y in (("far", EDGE), ("near", HEIGHT - EDGE - STACK)):
        yield Shape(f"tray.{name}", x=TRAY_X + 0.05, y=y, w=0.95, h=STACK, tone="brown")
    for point in range(1, BAR):
        (x, y), low = _column(point), point <= 12
        tone: Tone = "teal" if point % 2 else "brown"
        # A triangle stops a little short of the foot of its box.
        foot, angle = (0.38, 0) if low else (-0.38, 180)
        yield Shape(f"point.{point}", "triangle", x=x, y=y + foot, h=STACK, angle=angle, tone=tone)
        yield Caption(f"number.{point}", str(point), 0.36, x=x, y=HEIGHT - EDGE if low else 0, h=EDGE)


_FRAME = tuple(_frame())
