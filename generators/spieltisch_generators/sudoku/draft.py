"""What a search is asked for, and what it proposes."""

from typing import NamedTuple

from spieltisch_generators.sudoku.layout import CLASSIC, Layout
from spieltisch_generators.sudoku.native import Array, to_array, to_text
from spieltisch_generators.sudoku.rating.grading import Grading, grade


class Span(NamedTuple):
    """The positions of the techniques among which a puzzle's hardest is to be."""

    lowest: int
    hardest: int

    def holds(self, used: int) -> bool:
        """For what the grader has used when it was held to `hardest`."""
        return used >= 1 << self.lowest


class PuzzleDraft(NamedTuple):
    """A puzzle that is graded, but not yet proven."""

    layout: Layout
    givens: str
    solution: str
    used: int
    """A bit for each technique."""
    grading: Grading | None = None
    """Where the search has gone by the rating."""

    def graded(self) -> Grading:
        if self.layout != CLASSIC:
            return Grading.of_used(self.used)
        return self.grading or grade(to_array(self.givens), used=self.used)

    @classmethod
    def of(cls, layout: Layout, givens: Array, solution: Array, used: int) -> "PuzzleDraft":
        return cls(layout, to_text(givens), to_text(solution), used)
