"""A puzzle's words in one language, as the terminal and the booklet set them."""

import textwrap
from typing import NamedTuple

from spieltisch.generator import PrintInfo, Puzzle

from .record import in_column_order

WIDTH = 80
NAME_AND_RULES = {
    "en": (
        "Logic grid",
        "Work out from the clues who goes with what. Each item belongs to exactly one item of every other"
        " category. In the grid, put a tick where two items belong together and a cross where they cannot. A"
        " tick crosses out the rest of its row and column in that block, and two items that belong together"
        " share all their other marks. Enter what you find in the table. You never have to guess.",
    ),
    "de": (
        "Logical",
        "Finde anhand der Hinweise heraus, was zu wem gehört. Jeder Eintrag gehört zu genau einem Eintrag"
        " jeder anderen Kategorie. Setze im Gitter einen Haken, wo zwei zusammengehören, und ein Kreuz, wo"
        " das nicht sein kann. Ein Haken schließt den Rest seiner Zeile und Spalte im Block aus, und was"
        " zusammengehört, teilt alle weiteren Haken und Kreuze. Trage dein Ergebnis in die Tabelle ein. Du"
        " musst nie raten.",
    ),
}


class PuzzleText(NamedTuple):
    title: str
    story: str
    clues: list[str]
    names: list[str]
    items: list[list[str]]
    solution: list[list[str]]


def sheet_of(puzzle: Puzzle, language: str) -> PuzzleText:
    if language not in puzzle["labels"]:
        language = "en"
    labels = puzzle["labels"][language]
    categories = in_column_order(puzzle["categories"], puzzle["solution"])
    return PuzzleText(
        title=puzzle["title"][language],
        story=puzzle["story"][language],
        clues=[clue["text"][language] for clue in puzzle["clues"]],
        names=[labels[name] for name in categories],
        items=[[labels[item] for item in items] for items in categories.values()],
        solution=[[labels[item] for item in row] for row in puzzle["solution"]],
    )


def print_info(puzzle: Puzzle, language: str) -> PrintInfo:
    solution_frame = 58 * len(puzzle["categories"]), 14 * (len(puzzle["solution"]) + 2)
    cells_across = (len(puzzle["categories"]) - 1) * len(puzzle["solution"])
    frame = (255, 365) if cells_across <= 12 else (420, 600)
    return PrintInfo(*NAME_AND_RULES[language], frame, solution_frame, parts=("clues", "grid"))


def puzzle_text(sheet: PuzzleText) -> str:
    width = max(map(len, sheet.names)) + 3
    categories = [
        _hanging(f"{name}:".ljust(width), ", ".join(items))
        for name, items in zip(sheet.names, sheet.items, strict=True)
    ]
    clues = [_hanging(f"{number:2}. ", clue) for number, clue in enumerate(sheet.clues, 1)]
    return "\n".join([sheet.title, "", _hanging("", sheet.story), "", *categories, "", *clues])


def solution_text(sheet: PuzzleText) -> str:
    widths = [max(map(len, column)) for column in zip(sheet.names, *sheet.solution, strict=True)]
    rows = [sheet.names, ["-" * width for width in widths], *sheet.solution]
    return "\n".join([sheet.title, "", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)])


def _hanging(start: str, text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=start, subsequent_indent=" " * len(start))
