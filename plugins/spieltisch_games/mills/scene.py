"""Three squares on wood, with the viewer's unplaced stones below them and the other side's above."""

from collections.abc import Iterator

from spieltisch import Move, Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.scene import Board, Caption, Disc, Mark, Node, Path, Point, Scene, Seat, Shape, Tone
from spieltisch_games.mills.points import MILLS, NAMES, POINT, POINTS, mills_at
from spieltisch_games.mills.rules import FLYING, PASS, SUPPLY, State, stones

TONES: tuple[Tone, Tone] = ("white", "black")
WIDTH, HEIGHT = 7, 9
SPARE = 0.7
"""The size of a stone that is not yet placed."""

_WAYS = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
CENTRES: list[Point] = [
    (WIDTH / 2 + x * reach, HEIGHT / 2 + y * reach) for reach in (3, 2, 1) for x, y in _WAYS
]


def draw(view: State, near_seat: int, offered: list[Move]) -> Scene:
    marks: dict[int, Mark] = {POINT[name]: "last" for name in view.last}
    marks |= {POINT[name]: "struck" for name in view.taken}
    if view.takes:
        marks |= {point: "good" for mill in mills_at(view.cells, POINT[view.last[-1]]) for point in mill}
    free = (_free(point, marks.get(point)) for point in POINTS if view.cells[point] == EMPTY)
    placed = (
        _stone(point, int(owner), view.tags[point], marks.get(point))
        for point, owner in enumerate(view.cells)
        if owner != EMPTY
    )
    spare = (_spare(seat, index, seat == near_seat) for seat in (0, 1) for index in range(view.in_hand[seat]))
    # A name would show from under the edge of a stone.
    names = (_CAPTIONS[point] for point in POINTS if view.cells[point] == EMPTY)
    nodes = (*_LINES, *names, *free, *spare, *placed)
    placing = bool(view.in_hand[view.turn]) and not view.takes
    board = Board("board", nodes, width=WIDTH, height=HEIGHT, surface="wood", faint=placing)
    seats = (
        Seat(f"seat{seat}", seat=seat, tone=TONES[seat], score=str(stones(view, seat))) for seat in (0, 1)
    )
    return Scene((board, *seats), _status(view, offered) if offered else None)


def _status(view: State, offered: list[Move]) -> Text:
    if view.takes:
        return t("status.pass") if offered == [PASS] else t("status.take", count=view.takes)
    if view.in_hand[view.turn]:
        return t("status.place", count=view.in_hand[view.turn])
    return t("status.fly" if stones(view, view.turn) == FLYING else "status.move")


@cached
def _free(point: int, mark: Mark | None) -> Shape:
    (x, y), name = CENTRES[point], NAMES[point]
    return Shape(name, x=x - 0.5, y=y - 0.5, token=name, mark=mark, label=t("label.empty", point=name))


@cached
def _stone(point: int, seat: int, tag: str, mark: Mark | None) -> Disc:
    (x, y), name, tone = CENTRES[point], NAMES[point], TONES[seat]
    label = t("label.stone", point=name, tone=tone)
    return Disc(f"stone.{ord(tag)}", x=x - 0.5, y=y - 0.5, tone=tone, mark=mark, token=name, label=label)


@cached
def _spare(seat: int, index: int, near: bool) -> Disc:
    x, y = WIDTH / 2 + (index - 4.5) * SPARE, (HEIGHT - 0.5 if near else 0.5) - SPARE / 2
    return Disc(f"stone.{ord(SUPPLY[seat][index])}", x=x, y=y, w=SPARE, h=SPARE, tone=TONES[seat])


def _lines() -> Iterator[Node]:
    for one, _, other in MILLS:
        yield Path(f"line.{one}.{other}", (CENTRES[one], CENTRES[other]), 0.06)
    for name, (x, y) in zip(NAMES, CENTRES, strict=True):
        yield Shape(f"dot.{name}", "dot", x=x - 0.35, y=y - 0.35, w=0.7, h=0.7)


_LINES = tuple(_lines())
_CAPTIONS = tuple(
    Caption(f"name.{name}", name, 0.27, x=x + 0.04, y=y + 0.04, w=0.46, h=0.36, tone="pencil")
    for name, (x, y) in zip(NAMES, CENTRES, strict=True)
)
