"""Sudokus that CP-SAT proves unique, graded by the hardest technique that a person needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, get_args

from spieltisch import SpieltischError, hookimpl
from spieltisch.generator import Found, Generator, PrintInfo, Puzzle
from spieltisch_generators.sudoku import drawing, grid, likeness, text_grid
from spieltisch_generators.sudoku.layout import CLASSIC, Layout, Variant
from spieltisch_generators.sudoku.options import SudokuOptions, levels_of
from spieltisch_generators.sudoku.rating.levels import LEVELS, TECHNIQUES
from spieltisch_generators.sudoku.rating.scale import in_words

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

__all__ = ["TECHNIQUES", "Sudoku", "SudokuOptions"]


_OTHER_STARTERS = tuple(
    (
        level,
        {"size": size, "variant": variant} | ({} if variant == "killer" else {"symmetry": "half-turn"}),
        count,
    )
    for size, count in ((4, 5), (6, 3), (9, 5), (16, 2))
    for variant in get_args(Variant)
    for level in levels_of(size, variant)[: 2 if size == 6 else None]
    if (size, variant) != (9, "classic")
)


class Sudoku(Generator[SudokuOptions]):
    kind = "sudoku"
    levels = LEVELS
    version = 2
    continued_versions = (1,)
    added_options = ("size", "variant", "givens", "pattern", "rating", "technique")
    formats = ("lines",)
    per_page = 6
    starter_parts = ("variants",)
    hint_needs = ("numpy",)
    starter_plan = (*((level, {"symmetry": "half-turn"}, 25) for level in LEVELS), *_OTHER_STARTERS)

    def usual_level(self, options: SudokuOptions) -> str:
        return options.usual_level()

    def check(self, level: str, options: SudokuOptions) -> None:
        options.check(level)

    def generate(self, seed: int, level: str, options: SudokuOptions) -> Puzzle:
        return self.generate_many([seed], level, options)[0]

    def generate_many(self, seeds: Sequence[int], level: str, options: SudokuOptions) -> list[Puzzle]:
        from spieltisch_generators.sudoku.puzzles import make

        self.check(level, options)
        return make(seeds, level, options)

    def verify(self, puzzle: Puzzle) -> None:
        from spieltisch_generators.sudoku.puzzles import verify

        verify(puzzle)

    def completed(self, puzzle: Puzzle) -> Puzzle:
        if isinstance(puzzle.get("rating"), float) or Layout.of(puzzle) != CLASSIC:
            return puzzle
        from spieltisch_generators.sudoku.puzzles import completed

        return completed(puzzle)

    def identity(self, puzzle: Puzzle) -> str:
        if (layout := Layout.of(puzzle)) != CLASSIC:
            return likeness.identity(layout, puzzle["givens"])
        from spieltisch_generators.sudoku.canonical import canonical
        from spieltisch_generators.sudoku.native import to_array, to_text

        return to_text(canonical(to_array(puzzle["givens"])))

    def fits(self, puzzle: Puzzle, options: SudokuOptions) -> bool:
        return options.are_met_by(puzzle)

    def hint(self, puzzle: Puzzle, position: Any) -> dict[str, Any] | None:
        """The easiest next placement in a grid like `givens`. It is the last of the hint's `steps`."""
        from spieltisch_generators.sudoku.hints import next_placement

        layout = Layout.of(puzzle)
        cells = layout.size**2
        if not (isinstance(position, str) and re.fullmatch(rf"[0{layout.digits}.]{{{cells}}}", position)):
            raise SpieltischError(f"a position must be {cells} characters, each a digit or a dot")
        position = position.replace("0", ".")
        if not (grid.agrees(position, puzzle["solution"]) and grid.agrees(puzzle["givens"], position)):
            raise SpieltischError("a hint needs a position with all givens and no wrong digit")
        return next_placement(layout, position, puzzle["solution"]) if "." in position else None

    def show(self, puzzle: Puzzle, language: str, solution: bool) -> str:
        drawn = text_grid.as_text(Layout.of(puzzle), puzzle["solution" if solution else "givens"])
        return f"{drawn.rstrip()}\n\n{in_words(puzzle, language)}\n" if "rating" in puzzle else drawn

    def draw(
        self, puzzle: Puzzle, canvas: "Canvas", size: tuple[float, float], language: str, solution: bool
    ) -> None:
        drawing.on_paper(canvas, size, puzzle, solution)

    def print_info(self, puzzle: Puzzle, language: str) -> PrintInfo:
        return drawing.print_info(puzzle, language)

    def write(self, puzzle: Puzzle, format: str) -> str:
        if (variant := puzzle.get("variant")) in ("jigsaw", "killer"):
            raise SpieltischError(
                f"a line of givens cannot hold a {variant} Sudoku; export it as jsonl or csv"
            )
        return f"{puzzle['givens']}\n"

    def read(self, lines: Iterator[str]) -> Iterator[Found]:
        from spieltisch_generators.sudoku.reading import read

        return read(lines)

    def adopt(self, candidate: Any) -> Puzzle:
        from spieltisch_generators.sudoku.puzzles import adopt

        return adopt(candidate)

    def starter_part(self, puzzle: Puzzle) -> str | None:
        return None if Layout.of(puzzle) == CLASSIC else "variants"


@hookimpl
def spieltisch_generators() -> Iterable[type[Generator[Any]]]:
    return [Sudoku]
