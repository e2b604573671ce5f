"""A grid for the terminal and for paper."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

DIGIT_HEIGHT = 0.70
"""Of Helvetica, as a share of the font's size."""


def as_text(grid: str) -> str:
    lines = []
    for row in range(9):
        if row % 3 == 0:
            lines.append("├───────┼───────┼───────┤" if row else "┌───────┬───────┬───────┐")
        triads = (" ".join(grid[cell : cell + 3]) for cell in range(9 * row, 9 * row + 9, 3))
        lines.append(f"│ {' │ '.join(triads)} │")
    return "\n".join([*lines, "└───────┴───────┴───────┘"])


def on_paper(canvas: "Canvas", size: tuple[float, float], givens: str, grid: str) -> None:
    """Draw the largest square that fits, top left under its caption. Givens are bold, other digits grey."""
    thick = min(size) / 110
    pitch = (min(size) - thick) / 9
    canvas.saveState()
    canvas.translate(thick / 2, size[1] - 9 * pitch - thick / 2)
    canvas.setLineCap(2)
    for step, line_width, grey in ((1, thick / 5, 0.45), (3, thick, 0)):
        canvas.setLineWidth(line_width)
        canvas.setStrokeGray(grey)
        places = [line * pitch for line in range(0, 10, step)]
        canvas.grid(places, places)
    font_size = 0.62 * pitch
    for cell, digit in enumerate(grid):
        if digit != ".":
            given = givens[cell] != "."
            canvas.setFont("Helvetica-Bold" if given else "Helvetica", font_size)
            canvas.setFillGray(0 if given else 0.3)
            row, column = divmod(cell, 9)
            baseline = (8.5 - row) * pitch - DIGIT_HEIGHT * font_size / 2
            canvas.drawCentredString((column + 0.5) * pitch, baseline, digit)
    canvas.restoreState()
