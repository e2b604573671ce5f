"""A puzzle or its solution, for the terminal and for books and pictures."""

import tomllib
from importlib.resources import files
from textwrap import wrap
from typing import TYPE_CHECKING

from spieltisch.generator import PrintInfo, Puzzle

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

PENCIL_CELL = 22
"""In points: the least in which one can write."""


def framed(puzzle: Puzzle, solved: bool) -> list[str]:
    """The rows with the clues around them. A missing clue is a space."""
    size, clues = puzzle["size"], puzzle["clues"].replace(".", " ")
    top, bottom, left, right = (clues[first : first + size] for first in range(0, 4 * size, size))
    rows = wrap(puzzle["solution" if solved else "givens"], size)
    return [f" {top} ", *map("".join, zip(left, rows, right, strict=True)), f" {bottom} "]


def as_text(puzzle: Puzzle, solved: bool) -> str:
    top, *rows, bottom = framed(puzzle, solved)
    rule = "─" * (2 * puzzle["size"] + 1)
    inside = [f"{row[0]} │ {' '.join(row[1:-1])} │ {row[-1]}" for row in rows]
    lines = [f"  {' '.join(top)}", f"  ┌{rule}┐", *inside, f"  └{rule}┘", f"  {' '.join(bottom)}"]
    return "\n".join(line.rstrip() for line in lines)


def on_paper(puzzle: Puzzle, canvas: "Canvas", side: float, solved: bool) -> None:
    """Into a square of `side` points, whose lower left corner is the origin."""
    rows, printed = framed(puzzle, solved), framed(puzzle, solved=False)
    pitch = side / len(rows)
    lines = [line * pitch for line in range(1, len(rows))]
    canvas.grid(lines, lines)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark.isdigit():
                canvas.setFont("Helvetica-Bold" if printed[y][x] == mark else "Helvetica", 0.55 * pitch)
                canvas.drawCentredString((x + 0.5) * pitch, side - (y + 0.7) * pitch, mark)


def print_info(size: int, language: str) -> PrintInfo:
    folder = files(__package__) / "text"
    title = tomllib.loads((folder / f"{language}.toml").read_text("utf-8"))["title"]
    rules = (folder / f"rules.{language}.md").read_text("utf-8").replace("**", "")
    side = PENCIL_CELL * (size + 2)
    return PrintInfo(f"{title} {size}×{size}", rules, (side, side), (side / 2, side / 2), keeps_shape=True)
