"""A picture of each puzzle and each solution. It is drawn on a PDF's page, which PDFium then reads."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
from reportlab.pdfgen.canvas import Canvas

from spieltisch.generator import Generator
from spieltisch.packs.printing.design import INCH, Design
from spieltisch.packs.printing.fonts import Fonts
from spieltisch.packs.printing.svg import as_svg
from spieltisch.store.packs import PuzzleRow

DPI = 300
_BORDER = 6.0
_LONGEST_SIDE = 730.0
"""Up to this, a picture is twice as large as the least frame of its puzzle."""
_FRAME = (200.0, 200.0)
"""For a kind that names none."""
_ROWS_A_PDF = 50
"""They share the work of embedding the fonts."""


def as_png(page: pdfium.PdfPage) -> bytes:
    out = io.BytesIO()
    page.render(scale=DPI / INCH, prefer_bgrx=False).to_pil().save(out, "PNG", dpi=(DPI, DPI))
    return out.getvalue()


_ENCODERS: dict[str, Callable[[pdfium.PdfPage], bytes]] = {"svg": as_svg, "png": as_png}


def pictures(
    generator: Generator[Any], numbered: Iterable[tuple[int, PuzzleRow]], format: str, design: Design
) -> Iterator[tuple[int, bool, bytes]]:
    """Each picture with its puzzle's number, and whether it is of the solution."""
    fonts, rows = Fonts(design.font, design.bold_font), iter(numbered)
    sides = (False, True) if design.solutions else (False,)
    while batch := [(*each, solution) for each in islice(rows, _ROWS_A_PDF) for solution in sides]:
        with fonts.in_use():
            drawn = _pdf(
                generator, [(row, solution) for _, row, solution in batch], design.language_for(generator)
            )
        with pdfium.PdfDocument(drawn) as document:
            for (number, _, solution), page in zip(batch, document, strict=True):
                _crop(page)
                yield number, solution, _ENCODERS[format](page)


def _pdf(generator: Generator[Any], drawings: Iterable[tuple[PuzzleRow, bool]], language: str) -> bytes:
    canvas = Canvas(out := io.BytesIO(), invariant=True, pageCompression=False)
    for row, solution in drawings:
        print_info = generator.print_info(puzzle := row.puzzle(), language)
        frame = print_info.frame if all(print_info.frame) else _FRAME
        width, height = (side * min(2, _LONGEST_SIDE / max(frame)) for side in frame)
        canvas.setPageSize((width + 2 * _BORDER, height + 2 * _BORDER))
        canvas.translate(_BORDER, _BORDER)
        generator.draw(puzzle, canvas, (width, height), language, solution)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def _crop(page: pdfium.PdfPage) -> None:
    """To what is drawn, and a narrow border."""
    if bounds := [each.get_bounds() for each in page.get_objects(max_depth=1)]:
        left, bottom, right, top = zip(*bounds, strict=True)
        width, height = page.get_size()
        page.set_cropbox(
            max(min(left) - _BORDER, 0),
            max(min(bottom) - _BORDER, 0),
            min(max(right) + _BORDER, width),
            min(max(top) + _BORDER, height),
        )
