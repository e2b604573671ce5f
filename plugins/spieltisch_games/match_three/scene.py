"""Stones of six shapes, which glide when they are swapped and when they fall."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.scene import Bar, Board, Button, Caption, Clock, Grid, Node, Scene, Seat, Shape, Sound
from spieltisch_games.match_three.rules import MOVES, TIME, State
from spieltisch_games.match_three.stones import BOARD, SIDE

LOOKS = {
    "A": Shape("", "heart", tone="red"),
    "B": Shape("", "star", tone="yellow"),
    "C": Shape("", "diamond", tone="blue"),
    "D": Shape("", "triangle", tone="green"),
    "E": Shape("", "hexagon", tone="purple"),
    "F": Shape("", "circle", tone="orange"),
}
RULING = Grid("ruling", SIDE, SIDE, w=SIDE, h=SIDE, tone="pencil")
CELLS = tuple(BOARD.xy(cell) for cell in BOARD.cells)


def draw(view: State, mode: str, *, playing: bool) -> Scene:
    clearing = set(view.clearing)
    falls = [view.dropped[x] if y < view.dropped[x] else 0 for x, y in CELLS]
    stones = [
        _stone(number, cell, view.stones[cell], cell in clearing, falls[cell])
        for number, cell in sorted(zip(view.ids, BOARD.cells, strict=True))
    ]
    board = Board("board", (RULING, *stones), width=SIDE, height=SIDE, reach=1.2)
    seat = Seat("seat", seat=0, score=t("points", count=view.points))
    return Scene(
        (board, seat, Bar("bar", tuple(_bar(view, mode, playing)))), _status(view) if playing else None
    )


# Most stones lie still through the steps of a cascade.
@cached
def _stone(number: int, cell: int, kind: str, clearing: bool, fall: int) -> Node:
    (x, y), name = CELLS[cell], BOARD.names[cell]
    look, margin = LOOKS[kind], -0.04 if clearing else 0.07
    return Shape(
        f"stone{number}",
        look.form,
        x=x + margin,
        y=y + margin,
        w=1 - 2 * margin,
        h=1 - 2 * margin,
        tone=look.tone,
        mark="good" if clearing else None,
        token=name,
        label=_label(name, kind),
        origin=(x + margin, y + margin - fall) if fall else None,
    )


@cached
def _label(cell: str, kind: str) -> Text:
    return t("label.stone", cell=cell, stone=kind)


def _bar(view: State, mode: str, playing: bool) -> Iterator[Node]:
    if mode == "moves":
        yield Caption("left", t("label.left", count=MOVES - view.made))
    elif mode == "timed":
        yield Clock("clock", until=TIME, stopped=view.ended)
    elif playing:
        yield Button("stop", t("token.stop"), token="stop", ask=t("status.stop"))
    if view.clearing:
        pitch = 440 * 2 ** (min(view.chain, 8) / 4)
        yield Sound(f"chime{view.made}.{view.chain}", ((pitch, 0.06), (pitch * 1.5, 0.1)))


def _status(view: State) -> Text:
    if not view.gained:
        return t("status.swap")
    return t("status.chain" if view.chain > 1 else "status.gained", points=view.gained, chain=view.chain)
