"""What a book has before its puzzles: the title page, the contents and the rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from spieltisch.packs.printing.fonts import BOLD, PLAIN
from spieltisch.packs.printing.geometry import FOOT, TypeArea
from spieltisch.packs.printing.sections import Section

_TEXT, _LEADING, _ENTRY = 10.5, 15.0, 22.0


class PrintedLine(NamedTuple):
    text: str
    font: str = PLAIN
    height: float = _LEADING
    page: int | None = None
    """In the contents, what it leads to."""


def fitted(canvas: Canvas, text: str, font: str, size: float, width: float) -> float:
    """Set the font, smaller if the text needs that. Give the text's width."""
    natural = canvas.stringWidth(text, font, size)
    canvas.setFont(font, size * min(1, width / max(natural, 1)))
    return float(min(natural, width))


def title_page(canvas: Canvas, area: TypeArea, title: str, subtitles: Sequence[str]) -> None:
    size, middle, y = area.width / 10, area.width / 2, 0.72 * area.height
    while len(lines := simpleSplit(title, BOLD, size, area.width)) > 4:
        size *= 0.9
    for line in lines:
        fitted(canvas, line, BOLD, size, area.width)
        canvas.drawCentredString(middle, y, line)
        y -= 1.25 * size
    canvas.setLineWidth(1.2)
    canvas.line(0.35 * area.width, y + 0.3 * size, 0.65 * area.width, y + 0.3 * size)
    size = area.width / 26
    for line in (line for text in subtitles for line in simpleSplit(text, PLAIN, size, 0.85 * area.width)):
        y -= 1.6 * size
        fitted(canvas, line, PLAIN, size, area.width)
        canvas.drawCentredString(middle, y, line)


def entry(text: str, page: int) -> list[PrintedLine]:
    return [PrintedLine(text, height=_ENTRY, page=page)]


def rules(sections: Iterable[Section], area: TypeArea) -> list[list[PrintedLine]]:
    """A paragraph for each sort of puzzle that has rules."""
    told = {item.print_info.name: item.print_info.rules for section in sections for item in section.items}
    return [
        [
            PrintedLine(name, BOLD, 1.8 * _LEADING),
            *map(PrintedLine, simpleSplit(text, PLAIN, _TEXT, area.width)),
        ]
        for name, text in told.items()
        if text
    ]


def paginated(paragraphs: Iterable[list[PrintedLine]], area: TypeArea) -> list[list[PrintedLine]]:
    """Only a paragraph that is longer than a page is split."""
    pages: list[list[PrintedLine]] = []
    room = 0.0
    for paragraph in paragraphs:
        for index, line in enumerate(paragraph):
            if room < (line.height if index else sum(each.height for each in paragraph)):
                pages.append([])
                room = area.top - FOOT
            pages[-1].append(line)
            room -= line.height
    return pages


def draw_lines(canvas: Canvas, area: TypeArea, lines: Iterable[PrintedLine]) -> None:
    y = area.top + 4
    for line in lines:
        y -= line.height
        end = fitted(canvas, line.text, line.font, _TEXT, area.width - (36 if line.page else 0))
        canvas.drawString(0, y, line.text)
        if line.page:
            canvas.setFont(PLAIN, _TEXT)
            canvas.drawRightString(area.width, y, str(line.page))
            canvas.setLineWidth(0.6)
            canvas.setDash([0.6, 3])
            canvas.line(end + 5, y, area.width - canvas.stringWidth(str(line.page)) - 5, y)
            canvas.setDash([])
