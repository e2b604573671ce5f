"""Logic grids: who goes with what, from a short story and a few clues."""

from itertools import cycle
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from spieltisch import hookimpl
from spieltisch.generator import CannotGenerate, Generator, Options, PrintInfo, Puzzle, PuzzleFault

from . import record
from .clues import Dimensions
from .own_story import story_in
from .sheet import print_info, puzzle_text, sheet_of, solution_text
from .theme import THEMES, ThemeName, choose_cast, load

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

# The numbered levels of each grade: categories, items, and how many puzzles of that size.
_LADDERS = {
    "easy": ((3, 3, 4), (3, 4, 5), (4, 4, 7), (4, 5, 4)),
    "medium": ((3, 4, 3), (4, 4, 7), (4, 5, 6), (5, 5, 4)),
    "hard": ((4, 4, 5), (4, 5, 5), (5, 5, 7), (5, 6, 3)),
}
# What is dealt without a number until fresh puzzles are made.
_SPARES = {"easy": ((4, 4, 4),), "medium": ((4, 4, 4),), "hard": ((4, 5, 4),)}


def _starter_plan() -> tuple[tuple[str, dict[str, Any], int], ...]:
    # The numbered levels have leaderboards, so they keep their themes.
    themes = cycle(THEMES[:8])
    return tuple(
        (level, {"categories": categories, "items": items, "theme": next(themes)}, 1)
        for level, ladder in (*_LADDERS.items(), *_SPARES.items())
        for categories, items, count in ladder
        for _ in range(count)
    )


class LogicGridOptions(Options, frozen=True):
    categories: Annotated[int, Meta(ge=3, le=5)] = 4
    items: Annotated[int, Meta(ge=3, le=6)] = 4
    theme: Literal["any", ThemeName] = "any"
    story: Annotated[str, Meta(max_length=2**18, extra={"file": True})] = ""
    """An operator's own, as TOML."""


class LogicGrid(Generator[LogicGridOptions]):
    kind = "logic-grid"
    version = 2
    continued_versions = (1,)
    per_page = 1
    starter_plan = _starter_plan()
    numbered = 20

    def generate(self, seed: int, level: str, options: LogicGridOptions) -> Puzzle:
        from .search import propose

        self.check(level, options)
        # A text seed, so that one number gives unrelated puzzles for other levels and options.
        random = Random(f"{seed} {level} {options.categories} {options.items} {options.theme}")
        shape = Dimensions(options.categories, options.items)
        name = random.choice(THEMES) if options.theme == "any" else options.theme
        cast = choose_cast(story_in(options.story) if options.story else load(name), shape, random)
        riddle = propose(shape, self.levels.index(level), random)
        if riddle is None:
            raise CannotGenerate(f"found no {level} logic grid of {shape.categories} by {shape.size}")
        puzzle = record.write(level, cast, riddle)
        self.verify(puzzle)
        return puzzle

    def verify(self, puzzle: Puzzle) -> None:
        from .grader import grade_of
        from .proof import prove

        riddle = record.read(puzzle)
        prove(riddle)
        grade = grade_of(riddle)
        if grade is None:
            raise PuzzleFault("it cannot be solved by deduction on the grid")
        if puzzle["level"] != self.levels[grade]:
            raise PuzzleFault(f"its level is {self.levels[grade]}, not {puzzle['level'][:20]!r}")

    def identity(self, puzzle: Puzzle) -> str:
        return record.identity(puzzle)

    def fits(self, puzzle: Puzzle, options: LogicGridOptions) -> bool:
        return (
            len(puzzle["categories"]) == options.categories
            and len(puzzle["solution"]) == options.items
            and options.theme in ("any", puzzle["theme"])
        )

    def check(self, level: str, options: LogicGridOptions) -> None:
        """Every size comes in every level, and in every theme but an operator's."""
        if level not in self.levels:
            raise CannotGenerate(f"logic grids have no level {level!r} (levels: {', '.join(self.levels)})")
        if not options.story:
            return
        if options.theme != "any":
            raise CannotGenerate("give a theme or a story, not both")
        categories = story_in(options.story).categories
        most = {"categories": len(categories), "items": min(len(each.en.items) for each in categories)}
        for name, count in most.items():
            if getattr(options, name) > count:
                raise CannotGenerate(
                    f"the story has only {count} {name}: add more, or give -o {name}={count}"
                )

    def show(self, puzzle: Puzzle, language: str, solution: bool) -> str:
        return (solution_text if solution else puzzle_text)(sheet_of(puzzle, language))

    def draw(
        self, puzzle: Puzzle, canvas: "Canvas", size: tuple[float, float], language: str, solution: bool
    ) -> None:
        from .drawing import draw_clues, draw_grid, draw_puzzle, draw_solution

        part = {"clues": draw_clues, "grid": draw_grid}.get(puzzle.get("part", ""), draw_puzzle)
        (draw_solution if solution else part)(sheet_of(puzzle, language), canvas, size)

    def print_info(self, puzzle: Puzzle, language: str) -> PrintInfo:
        return print_info(puzzle, language)


@hookimpl
def spieltisch_generators() -> list[type[LogicGrid]]:
    return [LogicGrid]
