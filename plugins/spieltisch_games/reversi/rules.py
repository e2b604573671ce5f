"""The rules of reversi. Seat 0 is black."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY
from spieltisch.kits.grid import SquareGrid, square_grid
from spieltisch_games.reversi.lines import Lines, lines_of

PASS = ("pass",)
MIDDLE = {"crossed": ("10", "01"), "parallel": ("10", "10")}


class Layout(Options, frozen=True):
    size: Literal[8, 10] = 8
    start: Literal["crossed", "parallel"] = "crossed"


class State(Struct, frozen=True):
    cells: str
    """Row by row from the top left: the seat whose colour is up, or a dot."""
    turn: int = 0
    last: int | None = None


class Rules(Game[State, Layout]):
    @cached_property
    def grid(self) -> SquareGrid:
        return square_grid(self.options.size, self.options.size)

    @cached_property
    def lines(self) -> Lines:
        return lines_of(self.grid)

    def setup(self, ctx: Context) -> State:
        size = self.options.size
        middle = "".join(row.center(size, EMPTY) for row in MIDDLE[self.options.start])
        return State(middle.center(size * size, EMPTY))

    def moves(self, view: State, seat: int) -> list[Move]:
        names = self.grid.names
        return [(names[cell],) for cell in self.lines.openings(view.cells, seat)] or [PASS]

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        return PASS if move == ("p",) else None

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        if move == PASS:
            return t("refusal.can_move")
        cell = self.grid.by_name.get(" ".join(move).lower())
        if cell is None:
            return t("refusal.no_cell", last=self.grid.names[-1])
        return t("refusal.turns_nothing" if view.cells[cell] == EMPTY else "refusal.taken")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if move == PASS:
            ctx.say("passed", seat=seat)
            return State(state.cells, 1 - seat, state.last)
        cell, cells, colour = self.grid.by_name[move[0]], list(state.cells), str(seat)
        enclosed = self.lines.enclosed(state.cells, cell, seat)
        for changed in (cell, *enclosed):
            cells[changed] = colour
        ctx.say("placed", seat=seat, cell=move[0], count=len(enclosed))
        return State("".join(cells), 1 - seat, cell)

    def outcome(self, state: State) -> Outcome | None:
        if not self.lines.is_stuck(state.cells):
            return None
        reason = t("outcome.stuck" if EMPTY in state.cells else "outcome.full")
        return Outcome.by_scores(discs(state), reason=reason)

    def standing(self, state: State) -> Outcome:
        return Outcome.by_scores(discs(state))


def discs(state: State) -> tuple[int, int]:
    return state.cells.count("0"), state.cells.count("1")
