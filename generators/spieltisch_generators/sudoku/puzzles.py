"""Making, adopting and verifying a puzzle: where search, grader and proof meet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from spieltisch.generator import CannotGenerate, Puzzle, PuzzleFault
from spieltisch_generators.logic import Undecided
from spieltisch_generators.sudoku import backtrack, grader, grid, proof
from spieltisch_generators.sudoku.draft import PuzzleDraft
from spieltisch_generators.sudoku.layout import CLASSIC, Layout, checked_layout
from spieltisch_generators.sudoku.native import to_array, to_text
from spieltisch_generators.sudoku.options import SudokuOptions, fewest_givens
from spieltisch_generators.sudoku.rating.grading import Grading, as_of_version_1, grade
from spieltisch_generators.sudoku.rating.levels import LEVELS
from spieltisch_generators.sudoku.search import propose
from spieltisch_generators.sudoku.tables import tables_of

AT_ONCE = {"killer": 16}
"""How many puzzles share a proof, where it is not the whole batch: cages weigh on every other case."""


def make(seeds: Sequence[int], level: str, options: SudokuOptions) -> list[Puzzle]:
    drafts = [propose(seed, level, options) for seed in seeds]
    step = AT_ONCE.get(options.variant, len(drafts) or 1)
    for first in range(0, len(drafts), step):
        for _, alike in groupby(drafts[first : first + step], key=lambda draft: draft.layout.regions):
            try:
                _prove_all(list(alike))
            except Undecided as error:
                raise CannotGenerate(str(error)) from None
    return [_puzzle(draft, draft.graded()) for draft in drafts]


def adopt(givens: str) -> Puzzle:
    if clash := CLASSIC.clash(givens):
        raise PuzzleFault(f"contradictory: {clash}")
    _check_count(CLASSIC, givens)
    solution = to_array(givens)
    if not backtrack.complete(solution):
        raise PuzzleFault("contradictory: it has no solution")
    return _admit(CLASSIC, givens, to_text(solution))


def verify(puzzle: Puzzle) -> None:
    layout, givens, solution = checked_layout(puzzle), puzzle.get("givens"), puzzle.get("solution")
    cells, digits = layout.size**2, layout.digits
    if not (isinstance(givens, str) and re.fullmatch(rf"[{digits}.]{{{cells}}}", givens)):
        raise PuzzleFault(
            f"`givens` must be {cells} characters, each a digit from 1 to {digits[-1]} or a dot"
        )
    if not (isinstance(solution, str) and re.fullmatch(rf"[{digits}]{{{cells}}}", solution)):
        raise PuzzleFault(f"`solution` must be {cells} digits from 1 to {digits[-1]}")
    if puzzle.get("level") not in LEVELS:
        raise PuzzleFault(f"`level` must be one of {', '.join(LEVELS)}")
    _check_count(layout, givens)
    true = _admit(layout, givens, solution)
    if "rating" in puzzle:
        _check_rating(puzzle, true)
    if layout == CLASSIC and not _claims(puzzle, true["level"], true["techniques"]):
        former = as_of_version_1(to_array(givens))
        if former and _claims(puzzle, former.level, former.techniques):
            return
    if puzzle["level"] != true["level"]:
        raise PuzzleFault(f"its level is {true['level']}, not {puzzle['level']}")
    if puzzle.get("techniques", true["techniques"]) != true["techniques"]:
        raise PuzzleFault(f"`techniques` must be {', '.join(true['techniques'])}")


def completed(puzzle: Puzzle) -> Puzzle:
    """A classic 9×9 with what it lacks of today's fields, and with its rating as a number."""
    givens = to_array(puzzle["givens"])
    grading = grade(givens)
    kept = grading if puzzle["level"] == grading.level else as_of_version_1(givens) or grading
    techniques = puzzle.get("techniques", kept.techniques)
    return puzzle | CLASSIC.fields() | grading.fields() | {"techniques": techniques}


def _check_rating(puzzle: Puzzle, true: Puzzle) -> None:
    if "rating" not in true:
        raise PuzzleFault("only a classic 9×9 has a `rating`")
    # A spreadsheet may have made it a whole number, or text with a comma.
    if str(puzzle["rating"]).replace(",", ".") not in (
        f"{true['rating']:{form}}" for form in ("g", ".1f", ".2f")
    ):
        raise PuzzleFault(f"`rating` must be {true['rating']}")
    if bool(puzzle.get("rating_at_least")) != (at_least := "rating_at_least" in true):
        raise PuzzleFault(f"`rating_at_least` must be {str(at_least).lower()}")


def _claims(puzzle: Puzzle, level: str, techniques: list[str]) -> bool:
    return bool(puzzle["level"] == level and puzzle.get("techniques", techniques) == techniques)


def _check_count(layout: Layout, givens: str) -> None:
    count = len(givens) - givens.count(".")
    if count == len(givens):
        raise PuzzleFault("it is already solved: no cell is empty")
    if count < (fewest := fewest_givens(layout)):
        raise PuzzleFault(f"ambiguous: it has {count} givens, and a unique Sudoku needs {fewest}")


def _admit(layout: Layout, givens: str, solution: str) -> Puzzle:
    draft = PuzzleDraft(layout, givens, solution, used=0)
    try:
        _prove(draft)
    except Undecided as error:
        raise PuzzleFault(str(error)) from None
    if layout == CLASSIC:
        return _puzzle(draft, grade(to_array(givens)))
    used = grader.grade(tables_of(layout), to_array(givens), grader.HARDEST)
    return _puzzle(draft, Grading("master", ["trial"]) if used == grader.STUCK else Grading.of_used(used))


def _prove_all(drafts: list[PuzzleDraft]) -> None:
    """A shared proof that fails does not tell for which puzzle, so then each has its own."""
    with suppress(Undecided):
        if len(drafts) > 1 and proof.all_hold(drafts):
            return
    for draft in drafts:
        _prove(draft)


def _prove(draft: PuzzleDraft) -> None:
    if clash := draft.layout.clash(draft.solution):
        raise PuzzleFault(f"the solution is wrong: {clash}")
    if not grid.agrees(draft.givens, draft.solution):
        raise PuzzleFault("the solution differs from a given")
    if not proof.all_hold([draft]):
        raise PuzzleFault("ambiguous: it has more than one solution")


def _puzzle(draft: PuzzleDraft, grading: Grading) -> Puzzle:
    grids = {"givens": draft.givens, "solution": draft.solution}
    return {"level": grading.level, **draft.layout.fields(), **grids, **grading.fields()}
