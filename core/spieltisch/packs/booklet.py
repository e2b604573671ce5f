"""A printable booklet: numbered puzzles, and their solutions at the back. The generator draws each one."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from spieltisch.api.errors import SpieltischError
from spieltisch.generator import Generator
from spieltisch.store.packs import PuzzleRow

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

MOST_PUZZLES = 2000
"""ReportLab keeps all pages in memory."""
MOST_PER_PAGE = 12
LONGEST_TITLE = 100
PAPERS = ("a4", "a5", "a3", "letter", "legal")
WORDS = {
    "en": {"solutions": "Solutions", "number": "No. {}"},
    "de": {
        "solutions": "Lösungen",
        "number": "Nr. {}",
        "easy": "leicht",
        "medium": "mittel",
        "hard": "schwer",
        "expert": "Experte",
    },
}

_MARGIN, _HEADING, _CAPTION, _GAP = 40.0, 34.0, 16.0, 20.0
_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"


class Design(NamedTuple):
    title: str = ""
    paper: str = "a4"
    per_page: int | None = None
    language: str = "en"
    solutions: bool = True


def check_language(language: str) -> None:
    if language not in WORDS:
        raise SpieltischError(f"there is no language {language!r} (languages: {', '.join(WORDS)})")


def write_booklet(
    generator: Generator[Any], numbered: Iterator[tuple[int, PuzzleRow]], out: BinaryIO, design: Design
) -> int:
    from reportlab.lib import pagesizes
    from reportlab.pdfgen.canvas import Canvas

    design = design._replace(title=unicodedata.normalize("NFC", design.title), paper=design.paper.lower())
    per_page = generator.per_page if design.per_page is None else design.per_page
    _check(design, per_page)
    puzzles = list(islice(numbered, MOST_PUZZLES + 1))
    if len(puzzles) > MOST_PUZZLES:
        raise SpieltischError(
            f"a booklet holds at most {MOST_PUZZLES} puzzles; choose with --from and --count"
        )
    paper = getattr(pagesizes, design.paper.upper())
    canvas = Canvas(out, paper, invariant=True, pageCompression=True, lang=design.language)
    canvas.setTitle(design.title)
    canvas.setCreator("Spieltisch")
    printer = _Printer(generator, canvas, paper, design)
    printer.section(puzzles, per_page, solution=False)
    if design.solutions:
        printer.section(puzzles, min(max(2 * per_page, 6), MOST_PER_PAGE), solution=True)
    canvas.save()
    return len(puzzles)


def _check(design: Design, per_page: int) -> None:
    check_language(design.language)
    if design.paper not in PAPERS:
        raise SpieltischError(f"there is no paper {design.paper!r} (papers: {', '.join(PAPERS)})")
    if not 1 <= per_page <= MOST_PER_PAGE:
        raise SpieltischError(f"a page holds 1 to {MOST_PER_PAGE} puzzles")
    if len(design.title) > LONGEST_TITLE:
        raise SpieltischError(f"a title has at most {LONGEST_TITLE} characters")
    for letter in design.title:
        if not (letter.isprintable() and letter.encode("cp1252", "ignore")):
            raise SpieltischError(f"the booklet's font has no {letter!r}; give a --title in Western letters")


class _Printer(NamedTuple):
    generator: Generator[Any]
    canvas: "Canvas"
    paper: tuple[float, float]
    design: Design

    def section(self, puzzles: Sequence[tuple[int, PuzzleRow]], per_page: int, *, solution: bool) -> None:
        top = self.paper[1] - _MARGIN - _HEADING
        columns = max(range(1, per_page + 1), key=lambda columns: min(self._frame(per_page, columns)))
        width, height = self._frame(per_page, columns)
        for first in range(0, len(puzzles), per_page):
            self._head_and_foot(WORDS[self.design.language]["solutions"] if solution else "")
            for place, (number, stored) in enumerate(puzzles[first : first + per_page]):
                row, column = divmod(place, columns)
                self.canvas.saveState()
                self.canvas.translate(
                    _MARGIN + column * (width + _GAP),
                    top - row * (height + _CAPTION + _GAP) - _CAPTION - height,
                )
                self._caption(number, stored.level, height)
                self.generator.draw(
                    stored.puzzle(), self.canvas, (width, height), self.design.language, solution
                )
                self.canvas.restoreState()
            self.canvas.showPage()

    def _frame(self, per_page: int, columns: int) -> tuple[float, float]:
        """The room for one drawing."""
        across, down = self.paper[0] - 2 * _MARGIN, self.paper[1] - 2 * _MARGIN - _HEADING
        return (across + _GAP) / columns - _GAP, (down + _GAP) / math.ceil(
            per_page / columns
        ) - _GAP - _CAPTION

    def _caption(self, number: int, level: str, height: float) -> None:
        words = WORDS[self.design.language]
        label = words["number"].format(number)
        self.canvas.setFont(_BOLD, 10)
        self.canvas.drawString(0, height + 6, label)
        self.canvas.setFont(_PLAIN, 10)
        self.canvas.drawString(
            self.canvas.stringWidth(label, _BOLD, 10) + 8, height + 6, words.get(level, level)
        )

    def _head_and_foot(self, section: str) -> None:
        canvas, (width, height) = self.canvas, self.paper
        line = height - _MARGIN - 14
        room = width - 2 * _MARGIN - canvas.stringWidth(f"  {section}", _PLAIN, 12)
        canvas.setFont(_BOLD, 16 * min(1, room / max(canvas.stringWidth(self.design.title, _BOLD, 16), 1)))
        canvas.drawString(_MARGIN, line, self.design.title)
        canvas.setFont(_PLAIN, 12)
        canvas.drawRightString(width - _MARGIN, line, section)
        canvas.setLineWidth(0.5)
        canvas.line(_MARGIN, line - 7, width - _MARGIN, line - 7)
        canvas.setFont(_PLAIN, 9)
        canvas.drawCentredString(width / 2, _MARGIN / 2, str(canvas.getPageNumber()))
