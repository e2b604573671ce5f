"""A puzzle on paper. The page is set at one type size, and then scaled to the room that it is given."""

from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from .sheet import PuzzleText

PLAIN, BOLD, ITALIC = "Helvetica", "Helvetica-Bold", "Helvetica-Oblique"
TITLE, TEXT, LABEL = 17, 10, 8.5
LEADING = 12.5
GAP = 12
ROW = 17
BAND = 14
"""The strip that holds a category's name."""
NUMBER = 19
"""The room for a clue's number."""
SMALLEST_CELL, LARGEST_CELL = 13, 27
SHADE = 0.9


class PageLayout(NamedTuple):
    """Text on top with the grid and the table below it, or, on a wide page, with these to its right."""

    text_width: float
    story: list[str]
    columns: list[list[tuple[int, list[str]]]]
    """The numbered clues, broken into lines."""
    left: float
    top: float
    """Where the room for the grid and the table starts, down from the top."""
    cell: float


def draw_puzzle(sheet: PuzzleText, canvas: Canvas, size: tuple[float, float]) -> None:
    scale = 1.1
    while (layout := _lay_out(sheet, size[0] / scale, size[1] / scale)) is None:
        scale *= 0.97
    _begin(canvas, size, scale)
    _text(sheet, canvas, layout)
    _grid_and_table(sheet, canvas, layout, size[0] / scale - layout.left)
    canvas.restoreState()


def draw_clues(sheet: PuzzleText, canvas: Canvas, size: tuple[float, float]) -> None:
    scale = min(1.1, size[0] / stringWidth(sheet.title, BOLD, TITLE))
    while (layout := _lay_out_text(sheet, size[0] / scale, 1)).top > size[1] / scale:
        scale *= 0.97
    _begin(canvas, size, scale)
    _text(sheet, canvas, layout)
    canvas.restoreState()


def draw_grid(sheet: PuzzleText, canvas: Canvas, size: tuple[float, float]) -> None:
    side = _margin(sheet) + _cells(sheet) * SMALLEST_CELL
    width = max(side, _table_width([sheet.names, *sheet.solution]))
    scale = min(size[0] / width, size[1] / (width + _below_grid(sheet)))
    _begin(canvas, size, scale)
    _grid_and_table(
        sheet, canvas, PageLayout(0, [], [], 0, 0, (width - _margin(sheet)) / _cells(sheet)), width
    )
    canvas.restoreState()


def draw_solution(sheet: PuzzleText, canvas: Canvas, size: tuple[float, float]) -> None:
    rows = [sheet.names, *sheet.solution]
    width = max(_table_width(rows), stringWidth(sheet.title, BOLD, TEXT + 1))
    scale = min(1, size[0] / width, size[1] / (ROW * (len(rows) + 1) + 1))
    _begin(canvas, size, scale)
    canvas.setFont(BOLD, TEXT + 1)
    canvas.drawString(0, -TEXT - 1, sheet.title)
    _table(canvas, rows, 0, -ROW, min(size[0] / scale, 2 * width))
    canvas.restoreState()


def _begin(canvas: Canvas, size: tuple[float, float], scale: float) -> None:
    """Puts the origin at the top left, from where the page is filled."""
    canvas.saveState()
    canvas.translate(0, size[1])
    canvas.scale(scale, scale)
    canvas.setFillGray(0)
    canvas.setStrokeGray(0)


def _cells(sheet: PuzzleText) -> int:
    return (len(sheet.names) - 1) * len(sheet.items[0])


def _margin(sheet: PuzzleText) -> float:
    """The room that names and labels take above the grid's cells, and to their left."""
    return BAND + 8 + max(stringWidth(label, PLAIN, LABEL) for items in sheet.items for label in items)


def _below_grid(sheet: PuzzleText) -> float:
    return GAP + ROW * (len(sheet.solution) + 1) + 1


def _table_width(rows: list[list[str]]) -> float:
    return len(rows[0]) * (8 + max(stringWidth(label, BOLD, TEXT) for row in rows for label in row))


def _lay_out_text(sheet: PuzzleText, width: float, count: int) -> PageLayout:
    """With `count` columns of clues, and without a grid. Its `top` is where the text ends."""
    story, columns = simpleSplit(sheet.story, ITALIC, TEXT, width), _columns(sheet.clues, width, count)
    return PageLayout(
        width, story, columns, 0, TITLE + 2 * GAP + len(story) * LEADING + max(map(_height, columns)), 0
    )


def _lay_out(sheet: PuzzleText, width: float, height: float) -> PageLayout | None:
    """None if the page is too small."""
    wide = width > 1.15 * height
    text_width = 0.42 * width if wide else width
    left = text_width + 2 * GAP if wide else 0
    if (
        width - left < _table_width([sheet.names, *sheet.solution])
        or stringWidth(sheet.title, BOLD, TITLE) > text_width
    ):
        return None
    text = _lay_out_text(sheet, text_width, 2 if not wide and len(sheet.clues) > 8 else 1)
    top = 0 if wide else text.top + GAP
    side = min(width - left, height - top - _below_grid(sheet))
    cell = min(LARGEST_CELL, (side - _margin(sheet)) / _cells(sheet))
    if cell < SMALLEST_CELL or text.top > height:
        return None
    return text._replace(left=left, top=top, cell=cell)


def _columns(clues: list[str], width: float, count: int) -> list[list[tuple[int, list[str]]]]:
    room = (width - (count - 1) * GAP) / count - NUMBER
    broken = [(number, simpleSplit(clue, PLAIN, TEXT, room)) for number, clue in enumerate(clues, 1)]
    if count == 1:
        return [broken]
    splits = ([broken[:split], broken[split:]] for split in range(len(broken), 0, -1))
    return min(splits, key=lambda columns: max(map(_height, columns)))


def _height(column: list[tuple[int, list[str]]]) -> float:
    return sum(len(lines) * LEADING + 3 for _, lines in column)


def _lines(canvas: Canvas, lines: list[str], font: str, x: float, top: float) -> None:
    canvas.setFont(font, TEXT)
    for index, line in enumerate(lines):
        canvas.drawString(x, top - TEXT - index * LEADING, line)


def _text(sheet: PuzzleText, canvas: Canvas, layout: PageLayout) -> None:
    canvas.setFont(BOLD, TITLE)
    canvas.drawString(0, -TITLE, sheet.title)
    _lines(canvas, layout.story, ITALIC, 0, -TITLE - GAP)
    for index, column in enumerate(layout.columns):
        x = NUMBER + index * (layout.text_width + GAP) / 2
        for above, (number, lines) in enumerate(column):
            top = -TITLE - 2 * GAP - len(layout.story) * LEADING - _height(column[:above])
            canvas.setFont(BOLD, TEXT)
            canvas.drawRightString(x - 5, top - TEXT, f"{number}.")
            _lines(canvas, lines, PLAIN, x, top)


def _grid_and_table(sheet: PuzzleText, canvas: Canvas, layout: PageLayout, room: float) -> None:
    side = _margin(sheet) + _cells(sheet) * layout.cell
    _grid(sheet, canvas, layout.left + (room - side) / 2, -layout.top, layout.cell)
    blank = [[name] + [""] * (len(sheet.names) - 1) for name in sheet.items[0]]
    _table(canvas, [sheet.names, *blank], layout.left, -layout.top - side - GAP, room)


def _grid(sheet: PuzzleText, canvas: Canvas, left: float, top: float, cell: float) -> None:
    """Every two categories meet in one block: across run all but the first, down the first and then back."""
    count, size, margin = len(sheet.names), len(sheet.items[0]), _margin(sheet)
    block = size * cell
    for row, category in enumerate([0, *range(count - 1, 1, -1)]):
        y = top - margin - row * block
        _header(sheet, canvas, category, (left, y), cell, across=False)
        for column in range(count - 1 - row):
            x = left + margin + column * block
            canvas.setLineWidth(0.3)
            canvas.grid([x + i * cell for i in range(size + 1)], [y - i * cell for i in range(size + 1)])
            canvas.setLineWidth(1.1)
            canvas.rect(x, y - block, block, block)
    for column in range(count - 1):
        _header(sheet, canvas, column + 1, (left + margin + column * block, top), cell, across=True)


def _header(
    sheet: PuzzleText, canvas: Canvas, category: int, corner: tuple[float, float], cell: float, across: bool
) -> None:
    """A category's name and labels beside its blocks, or, turned on end, above them."""
    name, labels, margin = sheet.names[category], sheet.items[category], _margin(sheet)
    block = len(labels) * cell
    canvas.saveState()
    canvas.translate(*corner)
    if across:
        canvas.translate(0, -margin)
        canvas.rotate(90)
    band, start = (margin - BAND, 0) if across else (0, BAND)
    _shade(canvas, band, -block, BAND, block)
    canvas.setLineWidth(0.3)
    canvas.grid([start, start + margin - BAND], [-i * cell for i in range(len(labels) + 1)])
    canvas.setLineWidth(1.1)
    canvas.rect(0, -block, margin, block)
    canvas.setFont(PLAIN, LABEL)
    for index, label in enumerate(labels):
        canvas.drawString(start + 4, -(index + 0.5) * cell - 0.35 * LABEL, label)
    canvas.translate(band + BAND / 2, -block / 2)
    canvas.rotate(-90 if across else 90)
    canvas.setFont(BOLD, min(LABEL, (block - 4) / stringWidth(name, BOLD, 1)))
    canvas.drawCentredString(0, -0.35 * LABEL, name)
    canvas.restoreState()


def _table(canvas: Canvas, rows: list[list[str]], left: float, top: float, width: float) -> None:
    column = width / len(rows[0])
    _shade(canvas, left, top - ROW, width, ROW)
    canvas.setLineWidth(0.5)
    canvas.grid(
        [left + i * column for i in range(len(rows[0]) + 1)], [top - i * ROW for i in range(len(rows) + 1)]
    )
    for y, row in enumerate(rows):
        canvas.setFont(PLAIN if y else BOLD, TEXT)
        for x, label in enumerate(row):
            canvas.drawString(left + x * column + 5, top - (y + 0.5) * ROW - 0.35 * TEXT, label)


def _shade(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    canvas.setFillGray(SHADE)
    canvas.rect(x, y, width, height, stroke=0, fill=1)
    canvas.setFillGray(0)
