"""A search proposes a puzzle, the deduction grades it, and CP-SAT proves it."""

import re
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from spieltisch.generator import CannotGenerate, Generator, Options, PrintInfo, Puzzle, PuzzleFault

from spieltisch_skyscrapers import drawing
from spieltisch_skyscrapers.deduction import grade, solves, steps
from spieltisch_skyscrapers.skyline import seen, sightlines

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

SIZES = (5, 6)
ATTEMPTS = 40


class CityOptions(Options, frozen=True):
    size: Literal[5, 6] = 5


class SkyscrapersGenerator(Generator[CityOptions]):
    kind = "skyscrapers"
    per_page = 6
    starter_plan = tuple((level, {"size": size}, 5) for size in SIZES for level in Generator.levels)

    def generate(self, seed: int, level: str, options: CityOptions) -> Puzzle:
        random, size = Random(f"{seed} {level}"), options.size
        for _ in range(ATTEMPTS):
            solution = random_city(size, random)
            clues, givens = thinned(size, solution, level, random)
            if grade(clues, givens) == level:
                puzzle = {
                    "level": level,
                    "size": size,
                    "clues": clues,
                    "givens": givens,
                    "solution": solution,
                }
                self.verify(puzzle)
                return puzzle
        raise CannotGenerate(f"found no {level} city of size {size}")

    def verify(self, puzzle: Puzzle) -> None:
        from spieltisch_skyscrapers.proof import only_city

        size, clues, givens = puzzle["size"], puzzle["clues"], puzzle["givens"]
        if size not in SIZES:
            raise PuzzleFault("its size must be 5 or 6")
        for name, length in (("clues", 4 * size), ("givens", size**2)):
            if not re.fullmatch(f"[.1-{size}]{{{length}}}", puzzle[name]):
                raise PuzzleFault(f"its {name} must be {length} characters, each a height or a dot")
        if (solution := only_city(size, clues, givens)) is None:
            raise PuzzleFault("it does not have just one solution")
        if solution != puzzle["solution"]:
            raise PuzzleFault("its solution is wrong")
        if (level := grade(clues, givens)) is None or level != puzzle["level"]:
            raise PuzzleFault(f"its level is {level}" if level else "it cannot be solved without guessing")

    def identity(self, puzzle: Puzzle) -> str:
        """The least of the eight ways to turn and mirror it."""
        rows = drawing.framed(puzzle, solved=False)
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        images = (
            [line[::x] for line in lines[::y]] for lines in (rows, columns) for x in (1, -1) for y in (1, -1)
        )
        return "/".join(min(images))

    def fits(self, puzzle: Puzzle, options: CityOptions) -> bool:
        return bool(puzzle["size"] == options.size)

    def hint(self, puzzle: Puzzle, position: Any) -> dict[str, Any] | None:
        if step := next(steps(puzzle["clues"], position), None):
            because = [cell for cell in step.line if cell != step.cell]
            return {"cell": step.cell, "technique": step.technique, "because": because}
        return None

    def show(self, puzzle: Puzzle, language: str, solution: bool) -> str:
        return drawing.as_text(puzzle, solution)

    def draw(
        self, puzzle: Puzzle, canvas: "Canvas", size: tuple[float, float], language: str, solution: bool
    ) -> None:
        drawing.on_paper(puzzle, canvas, min(size), solution)

    def print_info(self, puzzle: Puzzle, language: str) -> PrintInfo:
        return drawing.print_info(puzzle["size"], language)


def random_city(size: int, random: Random) -> str:
    """Rows are drawn until one fits below the others. It is a theorem that there always is one."""
    rows: list[list[int]] = []
    while len(rows) < size:
        row = random.sample(range(1, size + 1), size)
        if all(mine != theirs for other in rows for mine, theirs in zip(row, other, strict=True)):
            rows.append(row)
    return "".join(str(height) for row in rows for height in row)


def thinned(size: int, solution: str, level: str, random: Random) -> tuple[str, str]:
    """The clues and givens that the level's techniques cannot do without. Givens are dropped first."""
    clues = [seen(solution[cell] for cell in line) for line in sightlines(size)]
    givens = list(solution)
    for marks in (givens, clues):
        for place in random.sample(range(len(marks)), len(marks)):
            mark, marks[place] = marks[place], "."
            if not solves("".join(clues), "".join(givens), level):
                marks[place] = mark
    return "".join(clues), "".join(givens)
