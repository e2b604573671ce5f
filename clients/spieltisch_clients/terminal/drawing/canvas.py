"""A rectangle of styled letters, and the places on it that can be clicked."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from spieltisch_clients.terminal.drawing import colours
from spieltisch_clients.terminal.drawing.letters import letters

Node = dict[str, Any]


class Style(NamedTuple):
    colour: int | None = None
    ground: int | None = None
    effects: str = ""
    """Any of bold, faint, italics, underline, standout and strikethrough, with spaces between."""

    def plus(self, effects: str) -> "Style":
        return self._replace(effects=" ".join(sorted({*self.effects.split(), *effects.split()})))


PLAIN = Style()
BOLD = Style(effects="bold")
QUIET = Style(colours.QUIET)


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int = 1

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def within(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.x + self.w, other.x + other.w), min(self.y + self.h, other.y + other.h)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def places(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.y, self.y + self.h) for x in range(self.x, self.x + self.w))


@dataclass(frozen=True)
class Hit:
    """A stop of the cursor: a node of the scene, or one of the client's own buttons."""

    id: str
    box: Box
    shown: Box
    """The part of the box that is not scrolled away."""
    group: str = ""
    node: Node | None = None
    action: Callable[[], object] | None = None
    lit: bool = False
    hint: str = ""


class Canvas:
    def __init__(self, width: int, height: int, style: Style = PLAIN) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        # The second column of a wide letter holds the empty string.
        self.cells = [[(" ", style)] * self.width for _ in range(self.height)]
        self.hits: list[Hit] = []
        self.heads = 0, 0
        """The columns at the left and the rows at the top that stay in view when the rest scrolls."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def letter_at(self, x: int, y: int) -> str | None:
        return self.cells[y][x][0] if 0 <= x < self.width and 0 <= y < self.height else None

    def ground_at(self, x: int, y: int) -> int | None:
        return self.cells[y][x][1].ground if 0 <= x < self.width and 0 <= y < self.height else None

    def write(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Return the column after the text. This is the only way in for text, so all of it is harmless."""
        for letter, columns in letters(text):
            if 0 <= y < self.height and 0 <= x <= self.width - columns:
                row = self.cells[y]
                self._split(row, x)
                self._split(row, x + columns)
                own = style if style.ground is not None else style._replace(ground=row[x][1].ground)
                row[x : x + columns] = [(letter, own), ("", own)][:columns]
            x += columns
        return x

    def ink(self, x: int, y: int, text: str, tone: str | None = None, effects: str = "") -> int:
        """Write in the shade of a tone that suits the ground there."""
        return self.write(x, y, text, Style(colours.writing(tone, self.ground_at(x, y)), None, effects))

    def fill(self, box: Box, style: Style, letter: str = " ") -> None:
        box = box.within(self.box)
        for y in range(box.y, box.y + box.h):
            self.write(box.x, y, letter * box.w, style)

    def restyle(self, box: Box, change: Callable[[Style], Style]) -> None:
        for x, y in box.within(self.box).places():
            letter, style = self.cells[y][x]
            self.cells[y][x] = letter, change(style)

    def add_hit(self, name: str, box: Box, **details: Any) -> None:
        self.hits.append(Hit(name, box, box.within(self.box), **details))

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        target = other.box.moved(x, y).within(self.box)
        for line in range(target.y, target.y + target.h if target.w else 0):
            source, row = list(other.cells[line - y]), self.cells[line]
            for edge in (target.x, target.x + target.w):
                self._split(source, edge - x)
                self._split(row, edge)
            row[target.x : target.x + target.w] = source[target.x - x : target.x - x + target.w]
        self.hits += [
            replace(hit, box=hit.box.moved(x, y), shown=hit.shown.moved(x, y).within(self.box))
            for hit in other.hits
        ]

    def hit(self, name: str | None) -> Hit | None:
        return next((hit for hit in self.hits if hit.id == name), None)

    def hit_at(self, x: int, y: int) -> Hit | None:
        """The uppermost, unless something lit lies there. Of lit ones that overlap, the nearest."""
        there = [hit for hit in reversed(self.hits) if hit.shown.holds(x, y)]
        if lit := [hit for hit in there if hit.lit]:
            return min(
                lit, key=lambda hit: abs(hit.box.centre[0] - x - 0.5) + 2 * abs(hit.box.centre[1] - y - 0.5)
            )
        return there[0] if there else None

    def runs(self) -> list[list[tuple[str, Style]]]:
        return [
            [
                ("".join(letter for letter, _ in run), style)
                for style, run in groupby(row, key=lambda cell: cell[1])
            ]
            for row in self.cells
        ]

    def __str__(self) -> str:
        return "\n".join("".join(letter for letter, _ in row).rstrip() for row in self.cells)

    @staticmethod
    def _split(row: list[tuple[str, Style]], x: int) -> None:
        """Blank a wide letter that lies across the edge before column `x`."""
        if 0 < x < len(row) and row[x][0] == "":
            row[x - 1] = row[x] = " ", row[x][1]


def stack(parts: Iterable[Canvas], gap: int = 0, centred: bool = False) -> Canvas:
    parts = [part for part in parts if part.height]
    width = max((part.width for part in parts), default=0)
    whole, y = Canvas(width, sum(part.height + gap for part in parts) - gap), 0
    for part in parts:
        whole.paste(part, (width - part.width) // 2 if centred else 0, y)
        y += part.height + gap
    return whole


def beside(parts: Iterable[Canvas], gap: int = 1) -> Canvas:
    parts = [part for part in parts if part.width]
    height = max((part.height for part in parts), default=0)
    whole, x = Canvas(sum(part.width + gap for part in parts) - gap, height), 0
    for part in parts:
        whole.paste(part, x, 0)
        x += part.width + gap
    return whole


def into_rows(widths: Iterable[int], room: int, gap: int) -> list[list[int]]:
    """The indices of things that are set side by side, row by row."""
    rows: list[list[int]] = []
    used = 0
    for index, width in enumerate(widths):
        if not rows or used + width > room:
            rows.append([])
            used = 0
        rows[-1].append(index)
        used += width + gap
    return rows


def flow(parts: Iterable[Canvas], room: int, gap: int = 1, leading: int = 0, centred: bool = False) -> Canvas:
    parts = [part for part in parts if part.width]
    rows = into_rows((part.width for part in parts), room, gap)
    return stack((beside((parts[index] for index in row), gap) for row in rows), leading, centred)
