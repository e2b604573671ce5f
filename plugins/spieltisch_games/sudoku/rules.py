"""The rules of Sudoku. Cells are `a1` at the top left to `i9`."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Choose, Context, Game, Move, Offer, Options, Outcome, Pattern, Secret, Text, Want, t
from spieltisch.kits.grid import square_grid
from spieltisch.kits.tuples import put

GRID = square_grid(9, 9)
DIGITS = tuple("123456789")
EMPTY = "."


def _units(cell: int) -> tuple[int, int, int]:
    x, y = GRID.xy(cell)
    return y, 9 + x, 18 + y // 3 * 3 + x // 3


PEERS = tuple(
    frozenset(other for other in GRID.cells if set(_units(cell)) & set(_units(other))) for cell in GRID.cells
)
"""For each cell: those of its row, column and box, itself among them."""


class Level(Options, frozen=True):
    level: Literal["easy", "medium", "hard", "expert"] = "easy"


class Pencil(Struct, frozen=True):
    marks: tuple[str, ...] = ("",) * 81
    on: bool = False


class State(Struct, frozen=True):
    givens: str
    grid: str
    """The givens and every right digit so far."""
    solution: Secret[str]
    pencil: Secret[Pencil]
    struck: tuple[str, ...] = ("",) * 81
    """For each cell, the wrong digits that were tried."""
    mistakes: int = 0
    last: int | None = None
    solved_at: int | None = None


def _open_cells(view: State) -> Choose:
    return Choose(tuple(name for name, digit in zip(GRID.names, view.grid, strict=True) if digit == EMPTY))


def candidates(view: State, cell: int) -> list[str]:
    """The digits that are not yet in the cell's row, column or box, and were not tried there."""
    taken = {view.grid[peer] for peer in PEERS[cell]}.union(view.struck[cell])
    return [digit for digit in DIGITS if digit not in taken]


class Rules(Game[State, Level]):
    def wants(self) -> Want:
        return Want("sudoku", self.options.level)

    def setup(self, ctx: Context) -> State:
        puzzle = ctx.puzzles[0]
        return State(
            puzzle["givens"], puzzle["givens"], Secret(puzzle["solution"]), Secret(Pencil(), 0, private=True)
        )

    def on_turn(self, state: State) -> int:
        return 0

    def moves(self, view: State, seat: int) -> list[Offer]:
        def check(move: Move) -> Text | None:
            return (
                t("refusal.tried", digit=move[1]) if move[1] in view.struck[GRID.by_name[move[0]]] else None
            )

        first = view.grid.index(EMPTY)
        example = (GRID.names[first], candidates(view, first)[0])
        return [Pattern(_open_cells(view), Choose(DIGITS), check=check, example=example)]

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        cell = GRID.by_name.get(move[0].lower())
        if cell is None:
            return t("refusal.cell_first")
        return t("refusal.digit") if view.grid[cell] == EMPTY else t("refusal.filled")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        cell, digit = GRID.by_name[move[0]], move[1]
        if digit != state.solution.value[cell]:
            ctx.say("wrong", digit=digit, cell=move[0])
            struck = put(state.struck, cell, state.struck[cell] + digit)
            state = _rub_out(state, digit, frozenset({cell}))
            return replace(state, struck=struck, mistakes=state.mistakes + 1, last=cell)
        ctx.say("right", digit=digit, cell=move[0])
        grid = state.grid[:cell] + digit + state.grid[cell + 1 :]
        state = _rub_out(state, digit, PEERS[cell])
        return replace(state, grid=grid, last=cell, solved_at=None if EMPTY in grid else ctx.now)

    def notes(self, view: State, seat: int) -> Iterator[Offer]:
        def check(move: Move) -> Text | None:
            return (
                None
                if move[2] in candidates(view, GRID.by_name[move[0]])
                else t("refusal.taken", digit=move[2])
            )

        first = view.grid.index(EMPTY)
        example = (GRID.names[first], "note", candidates(view, first)[0])
        yield "pencil"
        yield Pattern(_open_cells(view), "note", Choose(DIGITS), check=check, example=example)
        yield Pattern(_open_cells(view), "erase")

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        pencil = state.pencil.value
        if move == ("pencil",):
            pencil = replace(pencil, on=not pencil.on)
        else:
            cell = GRID.by_name[move[0]]
            marks = "" if move[1] == "erase" else "".join(sorted(set(pencil.marks[cell]) ^ {move[2]}))
            pencil = replace(pencil, marks=put(pencil.marks, cell, marks))
        return replace(state, pencil=state.pencil.holding(pencil))

    def outcome(self, state: State) -> Outcome | None:
        if state.solved_at is None:
            return None
        seconds = state.solved_at // 1000
        time = f"{seconds // 60}:{seconds % 60:02}"
        reason = t(
            "outcome.solved" if state.mistakes else "outcome.flawless", time=time, count=state.mistakes
        )
        return Outcome((1,), (seconds,), reason)

    def timeout_move(self, view: State, seat: int) -> Move:
        return ()

    def finish(self, state: State, seat: int) -> Move:
        cell = state.grid.index(EMPTY)
        return GRID.names[cell], state.solution.value[cell]


def _rub_out(state: State, digit: str, cells: frozenset[int]) -> State:
    pencil = state.pencil.value
    marks = tuple(
        marks.replace(digit, "") if cell in cells else marks for cell, marks in enumerate(pencil.marks)
    )
    return replace(state, pencil=state.pencil.holding(replace(pencil, marks=marks)))
