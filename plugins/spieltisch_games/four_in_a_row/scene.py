"""The upright frame, with the discs behind its holes."""

from spieltisch import t
from spieltisch.kits.caching import cached
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.grid import SquareGrid
from spieltisch.kits.squares import MARGIN, column_captions
from spieltisch.scene import Board, Disc, Grid, Mark, Node, Scene, Seat, Shape, Tone
from spieltisch_games.four_in_a_row.rules import COLUMNS, State

TONES: tuple[Tone, Tone] = ("red", "yellow")
SEATS = tuple(Seat(f"seat{seat}", seat=seat, tone=tone) for seat, tone in enumerate(TONES))


def draw(grid: SquareGrid, view: State) -> Scene:
    discs = (
        _disc(grid, cell, int(owner), "good" if cell in view.four else "last" if cell == view.last else None)
        for cell, owner in enumerate(view.cells)
        if owner != EMPTY
    )
    board = Board(
        "board", (*_frame(grid), *discs), width=grid.columns, height=grid.rows + MARGIN, surface="none"
    )
    return Scene((board, *SEATS))


@cached
def _disc(grid: SquareGrid, cell: int, seat: int, mark: Mark | None) -> Disc:
    x, y = grid.xy(cell)
    label = t("label.disc", tone=TONES[seat], cell=grid.names[cell])
    return Disc(grid.names[cell], x=x, y=y, tone=TONES[seat], mark=mark, label=label, origin=(x, -1))


@cached
def _frame(grid: SquareGrid) -> tuple[Node, ...]:
    nodes: list[Node] = [
        Grid("frame", grid.columns, grid.rows, "holes", w=grid.columns, h=grid.rows, tone="blue")
    ]
    for x, column in enumerate(COLUMNS):
        label = t("label.column", column=column)
        nodes.append(Shape(column, x=x, h=grid.rows, token=column, key=f"{column} {x + 1}", label=label))
    return (*nodes, *column_captions(grid))
