"""The upright frame, with the discs behind its holes."""

from spieltisch import t
from spieltisch.kits.caching import cached
from spieltisch.kits.grid import SquareGrid
from spieltisch.kits.squares import MARGIN, column_captions
from spieltisch.scene import Board, Disc, Grid, Mark, Node, Scene, Seat, Shape, Tone
from spieltisch_games.four_in_a_row.rules import COLUMNS, State

TONES: tuple[Tone, Tone] = ("red", "yellow")
SEATS = tuple(Seat(f"seat{seat}", seat=seat, tone=tone) for seat, tone in enumerate(TONES))


def draw(grid: SquareGrid, view: State) -> Scene:
    frame, plain = _frame(grid), _plain_discs(grid)
    discs = list(map(dict.get, plain, view.cells))
    for cell in view.four or (() if view.last is None else (view.last,)):
        discs[cell] = _disc(grid, cell, int(view.cells[cell]), "good" if view.four else "last")
    nodes = (*frame, *filter(None, discs))
    board = Board("board", nodes, width=grid.columns, height=grid.rows + MARGIN, surface="none")
    return Scene((board, *SEATS))


@cached
def _plain_discs(grid: SquareGrid) -> list[dict[str, Disc]]:
    """For each cell, by the sign of its owner."""
    return [{str(seat): _disc(grid, cell, seat, None) for seat in (0, 1)} for cell in grid.cells]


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
