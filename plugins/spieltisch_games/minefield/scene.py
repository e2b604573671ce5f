"""The pasture: grass where it is covered, and numbers on paper where it is open."""

from collections.abc import Iterator

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.kits.grid import SquareGrid
from spieltisch.kits.puzzles import stopwatch
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Clock,
    Grid,
    Image,
    Mark,
    Node,
    Scene,
    Seat,
    Shape,
    Tile,
    Tone,
)
from spieltisch_games.minefield.rules import COVERED, COWPAT, PEG, TRODDEN, WRONG_PEG, Rules, State

NUMBER_TONES: tuple[Tone, ...] = ("ink", "blue", "green", "red", "purple", "brown", "teal", "ink", "grey")
LABELS = {COVERED: "covered", PEG: "peg", COWPAT: "cowpat", TRODDEN: "trodden", WRONG_PEG: "wrong_peg"}


def draw(game: Rules, view: State, playing: bool) -> Scene:
    ruling = Grid("ruling", view.width, view.height, w=view.width, h=view.height)
    board = Board("pasture", (ruling, *_cells(view, playing)), width=view.width, height=view.height)
    time = None if view.time is None else stopwatch(view.time)
    pegs = t("label.pegs", pegs=view.cells.count(PEG), count=view.count)
    seat = Seat("seat0", seat=0, score=time, text=pegs)
    clock = Clock("time", view.began_at or 0, stopped=0 if view.began_at is None else view.ended_at)
    buttons = Button("peg", t("label.peg_switch"), False, token="peg", key="p"), *game.hint_button(view)
    tools = Bar("tools", (clock, *buttons) if playing else (clock,))
    # Sticky, so that the switch stays on from peg to peg.
    return Scene((board, tools, seat), _status(view) if playing else None, sticky=True)


def _cells(view: State, playing: bool) -> Iterator[Node]:
    marks: dict[int, Mark] = dict.fromkeys(view.starts, "good")
    if view.hint:
        marks |= dict.fromkeys(view.hint.because, "last")
        marks[view.hint.cell] = "good"
    usable = {*view.where(COVERED + PEG), *view.frontier()} if playing else set()
    grid, because = view.grid, view.hint.because if view.hint else ()
    for cell, sign in enumerate(view.cells):
        yield from _cell(grid, cell, sign, cell in usable, marks.get(cell), cell in because)


@cached
def _cell(
    grid: SquareGrid, cell: int, sign: str, usable: bool, mark: Mark | None, proof: bool
) -> tuple[Node, ...]:
    (x, y), name = grid.xy(cell), grid.names[cell]
    token = name if usable else None
    if sign.isdigit():
        label = t("label.proof" if proof else "label.number", cell=name, count=int(sign))
        text, tone = sign.strip("0"), NUMBER_TONES[int(sign)]
        fill: Tone | None = "yellow" if proof else None
        return (Tile(name, text, fill=fill, x=x, y=y, tone=tone, mark=mark, token=token, label=label),)
    grass = Tile(
        name,
        style="flat" if sign in (COWPAT, TRODDEN) else "raised",
        fill="red" if sign == TRODDEN else None if sign == COWPAT else "green",
        x=x,
        y=y,
        mark="wrong" if sign in (TRODDEN, WRONG_PEG) else mark,
        token=token,
        hold=f"peg {name}" if usable else None,
        label=t("label.safe" if mark == "good" and sign == COVERED else f"label.{LABELS[sign]}", cell=name),
    )
    if sign in (COWPAT, TRODDEN):
        return grass, Image(f"{name}.cowpat", "cowpat.svg", "@", x=x, y=y, tone="brown")
    if sign == COVERED and mark is None:
        return (grass,)
    if sign == COVERED:
        return grass, Shape(f"{name}.safe", "star", x=x + 0.2, y=y + 0.15, w=0.6, h=0.6, tone="white")
    peg = Image(
        f"{name}.peg", "peg.svg", "P", x=x, y=y, tone="red", mark="struck" if sign == WRONG_PEG else None
    )
    return grass, peg


def _status(view: State) -> Text:
    if view.hint:
        names = view.grid.names
        because = [names[cell] for cell in view.hint.because]
        return t("status.hint", cell=names[view.hint.cell], because=because, count=len(because))
    if view.began_at is None:
        return t("status.start" if view.starts else "status.first")
    return t("puzzle.asking" if view.asking else "status.step")
