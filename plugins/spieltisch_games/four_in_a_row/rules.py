"""The rules of four in a row."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY, placed
from spieltisch.kits.grid import SquareGrid, square_grid

COLUMNS = "abcdefg"


class Size(Options, frozen=True):
    rows: Literal[6, 7] = 6


class State(Struct, frozen=True):
    cells: str
    """Row by row from the top left: the seat whose disc lies there, or a dot."""
    turn: int = 0
    last: int | None = None
    four: tuple[int, ...] = ()
    """The cells of the winning row."""


class Rules(Game[State, Size]):
    @cached_property
    def grid(self) -> SquareGrid:
        return square_grid(len(COLUMNS), self.options.rows, rising=True)

    def setup(self, ctx: Context) -> State:
        return State(EMPTY * len(self.grid.cells))

    def moves(self, view: State, seat: int) -> list[Move]:
        return [(column,) for column, top in zip(COLUMNS, view.cells, strict=False) if top == EMPTY]

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        return t(
            "refusal.full" if len(move) == 1 and move[0].lower() in tuple(COLUMNS) else "refusal.no_column"
        )

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        x = COLUMNS.index(move[0])
        cell = x + len(COLUMNS) * state.cells[x :: len(COLUMNS)].rindex(EMPTY)
        cells = placed(state.cells, cell, str(seat))
        ctx.say("dropped", seat=seat, column=move[0])
        lines = self.grid.lines_through(cell, 4)
        four = [(a, b, c, d) for a, b, c, d in lines if cells[a] == cells[b] == cells[c] == cells[d]]
        return State(cells, 1 - seat, cell, tuple(sorted(set().union(*four))) if four else ())

    def outcome(self, state: State) -> Outcome | None:
        if state.four:
            return Outcome.won_by(1 - state.turn, 2, t("outcome.four"))
        return None if EMPTY in state.cells else Outcome.won_by(None, 2, t("outcome.full"))
