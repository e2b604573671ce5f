"""The triangular grid, and beside it a sheet with the story, the clues and the solution table."""

from collections.abc import Iterator
from itertools import product

from spieltisch import Text, t
from spieltisch.kits.caching import cached
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Cell,
    Clock,
    Grid,
    Node,
    Row,
    Scene,
    Seat,
    Shape,
    Sheet,
    Tile,
    Tone,
)
from spieltisch_games.logic_grid.rules import BLANK, CROSS, PENALTY_MS, TICK, Choices, State, Wording
from spieltisch_games.logic_grid.triangle import Triangle

MARGIN = 3
"""Room for the labels, in cells."""
TONES: tuple[Tone, ...] = ("ink", "blue", "brown", "purple", "teal")
FACES: dict[str, tuple[str, Tone | None, str]] = {
    BLANK: ("", None, "blank"),
    TICK: ("✓", "green", "ticked"),
    CROSS: ("✕", "red", "crossed"),
}
TOOLS = {"tick": ("✓", "h"), "cross": ("✕", "x"), "erase": ("⌫", "Delete Backspace")}
MENU_KEY = 2
"""In whole cells, so that no sliver of a cell beside a key is tapped by mistake."""


def draw(view: State, options: Choices, playing: bool) -> Scene:
    side = MARGIN + len(view.triangle.across)
    menu = tuple(_menu(view))
    # The arrow keys would stop on the cells beneath the menu, and never reach it.
    covered = {
        (key.x - MARGIN + dx, key.y - MARGIN + dy)
        for key in menu[1:]
        for dx, dy in product(range(MENU_KEY), repeat=2)
    }
    cells = (
        _cell(view.triangle, view.labels, cell, mark, playing and view.triangle.places[cell] not in covered)
        for cell, mark in enumerate(view.marks)
    )
    nodes = (*cells, *_frame(view.triangle, view.labels), *menu)
    board = Board("grid", nodes, width=side, height=side, heads=(MARGIN, MARGIN))
    sheet = Sheet("clues", (*_clues(view, playing), *_table(view)), title=_words(view.title))
    which = "daily" if options.daily else "level" if options.number else "fresh"
    seat = Seat("seat0", seat=0, text=t(f"label.{which}", level=options.level, number=options.number))
    panels = board, sheet, Bar("tools", tuple(_tools(view, playing))), seat
    # Sticky, so that a tool stays in hand from cell to cell.
    return Scene(panels, _status(view) if playing else None, sticky=True)


def _words(wording: Wording) -> Text:
    """A scene knows no language, so it sends both, and each language's text picks its own."""
    return t("wording", en=wording[0], de=wording[1])


@cached
def _frame(triangle: Triangle, labels: tuple[Wording, ...]) -> tuple[Node, ...]:
    size, length = triangle.size, MARGIN - 0.25
    nodes: list[Node] = []
    for band in range(triangle.categories - 1):
        columns = len(triangle.across) - band * size
        y = MARGIN + band * size
        nodes.append(Grid(f"ruling{band}", columns, size, block=size, x=MARGIN, y=y, w=columns, h=size))
    for y, item in enumerate(triangle.down):
        words, tone = _words(labels[item]), TONES[item // size]
        nodes.append(Caption(f"row{y}", words, 0.5, "right", y=MARGIN + y, w=length, tone=tone))
    for x, item in enumerate(triangle.across):
        words, tone = _words(labels[item]), TONES[item // size]
        # A caption turns about its middle.
        left, top = MARGIN + x + 0.5 - length / 2, length / 2 - 0.5
        nodes.append(Caption(f"column{x}", words, 0.5, "left", x=left, y=top, w=length, angle=-90, tone=tone))
    return tuple(nodes)


@cached
def _cell(triangle: Triangle, labels: tuple[Wording, ...], cell: int, mark: str, playing: bool) -> Tile:
    (x, y), name = triangle.places[cell], triangle.names[cell]
    (sign, tone, kind), (one, other) = FACES[mark], triangle.pairs[cell]
    return Tile(
        name,
        sign,
        fill="green" if mark == TICK else None,
        x=MARGIN + x,
        y=MARGIN + y,
        tone=tone,
        token=name if playing else None,
        double=f"twice {name}" if playing else None,
        hold=f"menu {name}" if playing else None,
        repeat=playing,
        label=t(f"label.{kind}", one=_words(labels[one]), other=_words(labels[other])),
    )


def _menu(view: State) -> Iterator[Node]:
    if (cell := view.menu.get()) is None:
        return
    (x, y), name = view.triangle.places[cell], view.triangle.names[cell]
    side, width = MARGIN + len(view.triangle.across), 3 * MENU_KEY
    # It keeps clear of the labels, which may be pinned above the grid.
    left = max(MARGIN, min(MARGIN + x - MENU_KEY, side - width))
    top = MARGIN + y + (1 if y < MENU_KEY else -MENU_KEY)
    yield Shape(
        "pressed", x=MARGIN + x, y=MARGIN + y, tone="blue", mark="last", token="close", label=t("label.close")
    )
    for index, (tool, (sign, _)) in enumerate(TOOLS.items()):
        x_key, label = left + index * MENU_KEY, t(f"label.{tool}")
        token = f"{tool} {name}"
        yield Tile(
            f"menu.{tool}",
            sign,
            style="raised",
            x=x_key,
            y=top,
            w=MENU_KEY,
            h=MENU_KEY,
            token=token,
            label=label,
        )


def _clues(view: State, playing: bool) -> Iterator[Row]:
    yield Row("story", (_words(view.story),), tone="pencil")
    for number, clue in enumerate(view.clues, 1):
        words = t("label.clue", number=number, clue=_words(clue))
        yield Row(
            f"clue{number}",
            (words,),
            label=t("label.struck", clue=words) if number in view.struck else words,
            mark="struck" if number in view.struck else None,
            token=f"clue {number}" if playing else None,
        )


def _table(view: State) -> Iterator[Row]:
    yield Row("table.head", tuple(map(_words, view.categories)), "head")
    for name, row in enumerate(view.table):
        cells = (_answer(view, f"table.{name}.{column}", name, items) for column, items in enumerate(row))
        yield Row(f"table.{name}", (_words(view.labels[name]), *cells))


def _answer(view: State, id: str, name: int, items: list[int]) -> Cell:
    if len(items) != 1:
        return Cell(id, t("label.several") if items else "", tone="pencil")
    words = _words(view.labels[items[0]])
    if (name, items[0]) in view.wrong:
        return Cell(id, t("label.wrong", item=words), tone="red", mark="wrong")
    return Cell(id, words, tone="pen")


def _tools(view: State, playing: bool) -> Iterator[Node]:
    yield Clock("time", since=-view.failures * PENALTY_MS, stopped=view.solved_at)
    if playing:
        for tool, (sign, key) in TOOLS.items():
            yield Button(tool, sign, token=tool, key=key, label=t(f"label.{tool}"))
        yield Button("submit", t("label.submit"), token="submit", key="s")


def _status(view: State) -> Text:
    table = view.table
    if wrong := sum([item] in table[name] for name, item in view.wrong):
        return t("status.wrong", count=wrong)
    return t("status.full" if view.table_is_full else "status.mark")
