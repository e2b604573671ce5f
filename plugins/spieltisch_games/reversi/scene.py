"""A felt board. It has no home rows, so both seats see it the same way up."""

from spieltisch import Move, t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.grid import SquareGrid
from spieltisch.kits.squares import Squares, squares
from spieltisch.scene import Disc, Scene, Seat, Tone
from spieltisch_games.reversi.rules import PASS, State, discs

TONES: tuple[Tone, Tone] = ("black", "white")


def draw(grid: SquareGrid, view: State, offered: list[Move]) -> Scene:
    side = squares(grid, "lines")
    nodes = (
        side.area(cell) if owner == EMPTY else _disc(side, cell, TONES[int(owner)])
        for cell, owner in enumerate(view.cells)
    )
    last = [] if view.last is None else [side.outline(view.last)]
    seats = (
        Seat(f"seat{seat}", seat=seat, tone=TONES[seat], score=str(count))
        for seat, count in enumerate(discs(view))
    )
    status = t("status.pass") if offered == [PASS] else t("status.place", tone=TONES[view.turn])
    return Scene((side.board((*last, *nodes), "felt"), *seats), status if offered else None)


@cached
def _disc(side: Squares, cell: int, tone: Tone) -> Disc:
    (x, y), name = side.place(cell), side.grid.names[cell]
    label = t("label.disc", tone=tone, cell=name)
    return Disc(name, x=x, y=y, tone=tone, label=label)
