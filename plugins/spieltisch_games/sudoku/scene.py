"""The sheet: givens in pencil, one's own digits in pen, and a row of digits below."""

from functools import lru_cache

from spieltisch import t
from spieltisch.scene import Bar, Board, Button, Caption, Clock, Grid, Node, Scene, Seat, Tile
from spieltisch_games.sudoku.rules import DIGITS, EMPTY, GRID, Pencil, State

RULING = Grid("ruling", 9, 9, block=3, w=9, h=9)


def draw(view: State) -> Scene:
    pencil = view.pencil.get(Pencil())
    cells = (
        _cell(cell, view.grid[cell], view.givens[cell] != EMPTY, view.struck[cell][-1:], pencil.marks[cell])
        for cell in GRID.cells
    )
    writing = view.pencil.known and view.solved_at is None
    pad = [_key(digit, pencil.on, view.grid.count(digit) == 9) for digit in DIGITS] if writing else []
    tools: list[Node] = [
        Clock("time", stopped=view.solved_at),
        Caption("mistakes", t("label.mistakes", count=view.mistakes)),
    ]
    if writing:
        tools.append(Button("pencil", t("label.pencil"), pencil.on, token="pencil", key="n"))
        tools.append(Button("erase", t("label.erase"), token="erase", key="Delete Backspace 0"))
    board = Board("sheet", (*cells, RULING, *pad), width=9, height=10.4 if writing else 9)
    seat = Seat("seat0", seat=0, text=t("label.open", count=view.grid.count(EMPTY)))
    return Scene(
        (board, Bar("tools", tuple(tools)), seat), t("status.write") if writing else None, sticky=True
    )


@lru_cache(maxsize=4096)
def _cell(cell: int, digit: str, given: bool, wrong: str, marks: str) -> Tile:
    (x, y), name = GRID.xy(cell), GRID.names[cell]
    if digit != EMPTY:
        label = t("label.given" if given else "label.written", cell=name, digit=digit)
        return Tile(name, digit, x=x, y=y, tone="pencil" if given else "pen", label=label)
    if wrong and not marks:
        label = t("label.wrong", cell=name, digit=wrong)
        return Tile(name, wrong, x=x, y=y, tone="red", mark="struck", token=name, label=label)
    small = "".join(digit if digit in marks else " " for digit in DIGITS).rstrip()
    label = t("label.noted", cell=name, digits=list(marks)) if marks else t("label.empty", cell=name)
    return Tile(name, "", small, x=x, y=y, token=name, label=label)


def _key(digit: str, noting: bool, used_up: bool) -> Tile:
    return Tile(
        f"key{digit}",
        digit,
        style="raised",
        x=int(digit) - 1 + 0.04,
        y=9.25,
        w=0.92,
        h=1.1,
        tone="pencil" if noting else "pen",
        mark="dim" if used_up else None,
        token=f"note {digit}" if noting else digit,
        key=digit,
        label=t("label.note" if noting else "label.write", digit=digit),
    )
