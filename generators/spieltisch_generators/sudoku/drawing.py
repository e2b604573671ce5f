"""A Sudoku on paper, and its rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from spieltisch.generator import PrintInfo, Puzzle
from spieltisch_generators.sudoku.layout import Layout

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

Line = tuple[float, float, float, float]

DIGIT_HEIGHT = 0.71
"""As a share of the font's size."""
INSET = 0.09
"""Of a cage's outline, in cells."""
CELL = {4: 32, 6: 26, 9: 19, 16: 20}
"""By size, the narrowest cell for a pencil, in points. Children write larger."""
KILLER_CELL, SOLUTION_CELL = 26, 11

NAMES = {
    "en": {"classic": "Sudoku", "x": "X-Sudoku", "jigsaw": "Jigsaw Sudoku", "killer": "Killer Sudoku"},
    "de": {"classic": "Sudoku", "x": "X-Sudoku", "jigsaw": "Chaos-Sudoku", "killer": "Killer-Sudoku"},
}
RULES = {
    "en": {
        "all": "Fill the grid so that each row, each column and each {part} with a heavy outline holds"
        " {digits} once each. {more}There is exactly one solution.",
        "box": "box",
        "region": "region",
        "digits": "the digits 1 to {}",
        "letters": "the digits 1 to 9 and the letters A to G",
        "x": "So does each of the two shaded diagonals. ",
        "killer": "The cells in a dashed cage add up to its small number, and no digit repeats in a cage. ",
    },
    "de": {
        "all": "Fülle das Gitter so, dass in jeder Zeile, jeder Spalte und jedem dick umrandeten {part}"
        " {digits} je einmal stehen. {more}Es gibt genau eine Lösung.",
        "box": "Block",
        "region": "Gebiet",
        "digits": "die Ziffern 1 bis {}",
        "letters": "die Ziffern 1 bis 9 und die Buchstaben A bis G",
        "x": "Das gilt auch für die beiden grauen Diagonalen. ",
        "killer": "Die Felder eines gestrichelten Käfigs ergeben zusammen seine kleine Zahl, und in keinem"
        " Käfig steht eine Ziffer doppelt. ",
    },
}


def as_text(grid: str) -> str:
    lines = []
    for row in range(9):
        if row % 3 == 0:
            lines.append("├───────┼───────┼───────┤" if row else "┌───────┬───────┬───────┐")
        triads = (" ".join(grid[cell : cell + 3]) for cell in range(9 * row, 9 * row + 9, 3))
        lines.append(f"│ {' │ '.join(triads)} │")
    return "\n".join([*lines, "└───────┴───────┴───────┘"])


def print_info(puzzle: Puzzle, language: str) -> PrintInfo:
    size, variant, _, cages = Layout.of(puzzle)
    words, name = RULES[language], NAMES[language][variant]
    rules = words["all"].format(
        part=words["region" if variant == "jigsaw" else "box"],
        digits=words["letters" if size > 9 else "digits"].format(size),
        more=words.get(variant, ""),
    )
    if cages and size > 9:
        rules += " (A = 10, B = 11 … G = 16)"
    side, small = size * max(CELL[size], KILLER_CELL if cages else 0), max(size, 8) * SOLUTION_CELL
    return PrintInfo(
        name if size == 9 else f"{name} {size}×{size}", rules, (side, side), (small, small), True
    )


def on_paper(canvas: "Canvas", size: tuple[float, float], puzzle: Puzzle, solution: bool) -> None:
    """Draw the largest square that fits, top left under its caption. Givens are bold, other digits grey."""
    layout = Layout.of(puzzle)
    thick = min(max(min(size) / 120, 1), 2.6)
    pitch = (min(size) - thick) / layout.size
    canvas.saveState()
    canvas.translate(thick / 2, size[1] - layout.size * pitch - thick / 2)
    _grid(canvas, layout, pitch, thick)
    # A solution is printed too small for sums.
    if not solution:
        _cages(canvas, layout, pitch, thick / 4)
    _digits(canvas, layout.size, pitch, puzzle["givens"], puzzle["solution" if solution else "givens"])
    canvas.restoreState()


def _grid(canvas: "Canvas", layout: Layout, pitch: float, thick: float) -> None:
    size = layout.size
    canvas.setFillGray(0.86)
    for cell in sorted({cell for unit in layout.units if unit.kind == "diagonal" for cell in unit.cells}):
        canvas.rect(cell % size * pitch, (size - 1 - cell // size) * pitch, pitch, pitch, stroke=0, fill=1)
    canvas.setLineCap(2)
    canvas.setLineWidth(max(thick / 5, 0.3))
    canvas.setStrokeGray(0.45)
    places = [line * pitch for line in range(size + 1)]
    canvas.grid(places, places)
    canvas.setLineWidth(thick)
    canvas.setStrokeGray(0)
    canvas.lines(_scaled(_outlines(size, layout.regions, 0), size, pitch))


def _cages(canvas: "Canvas", layout: Layout, pitch: float, line_width: float) -> None:
    if not layout.cages:
        return
    size, cage_of = layout.size, {cell: n for n, cage in enumerate(layout.cages) for cell in cage.cells}
    groups = tuple(cage_of[cell] for cell in range(size * size))
    canvas.setLineCap(0)
    canvas.setLineWidth(line_width)
    canvas.setDash([pitch / 12, pitch / 16])
    canvas.lines(_scaled(_outlines(size, groups, INSET), size, pitch))
    canvas.setFont("Helvetica-Bold", font_size := 0.27 * pitch)
    for cage in layout.cages:
        row, column = divmod(cage.cells[0], size)
        x, y = (column + 0.07) * pitch, (size - row - 0.06) * pitch - font_size
        canvas.setFillGray(1)
        canvas.rect(x, y, canvas.stringWidth(str(cage.sum)) + 0.04 * pitch, font_size, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.drawString(x + 0.01 * pitch, y + 0.17 * font_size, str(cage.sum))


def _digits(canvas: "Canvas", size: int, pitch: float, givens: str, grid: str) -> None:
    font_size = 0.62 * pitch
    for given, font, grey in ((True, "Helvetica-Bold", 0), (False, "Helvetica", 0.2)):
        canvas.setFont(font, font_size)
        canvas.setFillGray(grey)
        for cell, digit in enumerate(grid):
            if digit != "." and (givens[cell] != ".") == given:
                row, column = divmod(cell, size)
                baseline = (size - 0.5 - row) * pitch - DIGIT_HEIGHT * font_size / 2
                canvas.drawCentredString((column + 0.5) * pitch, baseline, digit)


def _scaled(lines: Iterable[Line], size: int, pitch: float) -> list[Line]:
    return [(x * pitch, (size - y) * pitch, u * pitch, (size - v) * pitch) for x, y, u, v in lines]


@lru_cache(maxsize=8)
def _outlines(size: int, groups: tuple[int, ...], inset: float) -> list[Line]:
    """The straight lines round each group of cells, `inset` inside it, in cells from the top left."""

    def group(x: int, y: int) -> int | None:
        return groups[y * size + x] if 0 <= x < size and 0 <= y < size else None

    lines = []
    for y, x in (divmod(cell, size) for cell in range(size * size)):
        own = group(x, y)
        # (dx, dy) leads out of the group, and (-dy, dx) along the line, which is drawn from its first cell.
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if group(x + dx, y + dy) == own or group(x + dy, y - dx) == own != group(
                x + dy + dx, y - dx + dy
            ):
                continue
            u, v = x, y
            while group(u - dy, v + dx) == own != group(u - dy + dx, v + dx + dy):
                u, v = u - dy, v + dx
            # At an inner corner the line reaches into the next cell.
            back, on = (
                0.5 + (inset if group(*c) == own else -inset) for c in ((x + dy, y - dx), (u - dy, v + dx))
            )
            right, down = 0.5 + dx * (0.5 - inset), 0.5 + dy * (0.5 - inset)
            lines.append(
                (x + right + dy * back, y + down - dx * back, u + right - dy * on, v + down + dx * on)
            )
    return lines
