"""The hexagon, with the viewer's home rows at the bottom and each side's winnings behind its own."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.hexes import ROW_HEIGHT
from spieltisch.scene import Board, Caption, Disc, Mark, Node, Path, Point, Scene, Seat, Shape, Tone
from spieltisch_games.sumito.rules import TO_WIN, State
from spieltisch_games.sumito.shifts import GRID, SHIFTS, allowed

TONES: tuple[Tone, Tone] = ("black", "white")
WIDTH, HEIGHT = 10, 13 * ROW_HEIGHT
RIM = 1.16
"""How far the hexagon reaches beyond its corner holes, as a multiple of their distance from the middle."""


def draw(view: State, turned: bool, on_turn: bool) -> Scene:
    moved = {to for _, to in SHIFTS[view.last].steps} if view.last else set()
    holes = (_hole(cell, turned) for cell in GRID.cells if view.cells[cell] == EMPTY)
    marbles = (
        _marble(cell, turned, int(owner), view.tags[cell], "last" if cell in moved else None)
        for cell, owner in enumerate(view.cells)
        if owner != EMPTY
    )
    won = (_won(seat, index, tag, turned) for seat in (0, 1) for index, tag in enumerate(view.won[seat]))
    board = Board(
        "board", (*_frame(turned), *holes, *marbles, *won), width=WIDTH, height=HEIGHT, surface="wood"
    )
    seats = (
        Seat(
            f"seat{seat}",
            seat=seat,
            tone=TONES[seat],
            score=f"{len(view.won[seat])}/{TO_WIN}",
            text=t("label.out"),
        )
        for seat in (0, 1)
    )
    return Scene((board, *seats), _status(view) if on_turn else None)


def _status(view: State) -> Text:
    pushes = any(pushed for _, pushed in allowed(view.cells, view.turn))
    return t("status.push" if pushes else "status.move", tone=TONES[view.turn])


def _corner(offset: Point, turned: bool, size: float = 1) -> Point:
    """The top left corner of a box of that size around a place."""
    x, y = (-offset[0], -offset[1]) if turned else offset
    return round(WIDTH / 2 + x - size / 2, 4), round(HEIGHT / 2 + y - size / 2, 4)


def _slot(seat: int, index: int, turned: bool) -> Point:
    """Where a marble lies that this seat has won."""
    return _corner((index - (TO_WIN - 1) / 2, (-6 if seat else 6) * ROW_HEIGHT), turned, 0.8)


@cached
def _hole(cell: int, turned: bool) -> Shape:
    (x, y), name = _corner(GRID.offset(cell), turned), GRID.names[cell]
    return Shape(name, x=x, y=y, token=name, label=t("label.empty", hole=name))


@cached
def _marble(cell: int, turned: bool, seat: int, tag: str, mark: Mark | None) -> Disc:
    (x, y), name, tone = _corner(GRID.offset(cell), turned), GRID.names[cell], TONES[seat]
    label = t("label.marble", hole=name, tone=tone)
    return Disc(f"marble.{ord(tag)}", x=x, y=y, tone=tone, mark=mark, token=name, label=label)


def _won(seat: int, index: int, tag: str, turned: bool) -> Disc:
    x, y = _slot(seat, index, turned)
    return Disc(f"marble.{ord(tag)}", x=x, y=y, w=0.8, h=0.8, tone=TONES[1 - seat])


@cached
def _frame(turned: bool) -> tuple[Node, ...]:
    corners = (GRID.offset(GRID.by_name[name]) for name in ("a1", "a5", "e9", "i9", "i5", "e1"))
    rim = tuple(_corner((x * RIM, y * RIM), turned, 0) for x, y in corners)
    return Path("rim", rim, 0.08, fill="teal", tone="teal"), *_dents(turned), *_legend(turned)


def _dents(turned: bool) -> Iterator[Shape]:
    for cell in GRID.cells:
        x, y = _corner(GRID.offset(cell), turned)
        yield Shape(f"dent.{cell}", "dot", x=x, y=y, tone="black")
    for seat in (0, 1):
        for index in range(TO_WIN):
            x, y = _slot(seat, index, turned)
            yield Shape(f"slot.{seat}.{index}", "dot", x=x, y=y, w=0.8, h=0.8, mark="dim")


def _legend(turned: bool) -> Iterator[Caption]:
    """Each row's letter before its first hole, and each slanting line's number below its last."""
    for name in ("a1", "b1", "c1", "d1", "e1", "f2", "g3", "h4", "i5"):
        x, y = GRID.offset(GRID.by_name[name])
        yield _sign(name[0], (x - 0.88, y), turned)
    for name in ("a1", "a2", "a3", "a4", "a5", "b6", "c7", "d8", "e9"):
        x, y = GRID.offset(GRID.by_name[name])
        yield _sign(name[1], (x + 0.5, y + ROW_HEIGHT), turned)


def _sign(text: str, offset: Point, turned: bool) -> Caption:
    x, y = _corner(offset, turned, 0.5)
    return Caption(f"legend.{text}", text, 0.4, x=x, y=y, w=0.5, h=0.5)
