"""Chooses the search that suits a request. What it finds is not yet proven."""

import hashlib

from spieltisch.generator import CannotGenerate
from spieltisch_generators.splitmix import Stream, stream
from spieltisch_generators.sudoku import (
    climbing,
    digging,
    grid,
    jigsaw,
    killer,
    seeking,
    techniques,
    thinning,
)
from spieltisch_generators.sudoku.draft import PuzzleDraft, Span
from spieltisch_generators.sudoku.filling import full_grid
from spieltisch_generators.sudoku.layout import CLASSIC, Layout
from spieltisch_generators.sudoku.options import SudokuOptions
from spieltisch_generators.sudoku.rating.grading import Grading
from spieltisch_generators.sudoku.tables import tables_of

GRIDS = {4: 500, 6: 10_000, 9: 500, 16: 30}
CLIMBS = {4: 30, 6: 60, 9: 60, 16: 3}
"""By size, how many grids are tried for a puzzle, and how many for a set number or pattern of givens."""


def propose(seed: int, level: str, options: SudokuOptions) -> PuzzleDraft:
    key = hashlib.sha256(f"{seed} {level} {options.symmetry}".encode()).digest()
    chance = stream(int.from_bytes(key[:8], "big"))
    if options.layout != CLASSIC or options.sets_givens:
        tries, span = (CLIMBS if options.sets_givens else GRIDS)[options.size], Span(*techniques.span(level))
        drafts = filter(None, (_from_a_new_grid(chance, options, span) for _ in range(tries)))
        draft = next((one for one in drafts if _is_wanted(one.graded(), level, options)), None)
    elif options.sets_rating or level not in ("easy", "medium"):
        tries, draft = seeking.GRIDS, seeking.find(chance, options.symmetry, level, options.wish)
    else:
        tries, draft = digging.GRIDS, digging.find(chance, options.symmetry, Span(*techniques.span(level)))
    if draft is None:
        raise CannotGenerate(
            f"none of {tries} grids gave a Sudoku of level {level} with {options.in_words()}"
        )
    return draft


def _is_wanted(grading: Grading, level: str, options: SudokuOptions) -> bool:
    return grading.level == level and options.admits(grading.tenths, grading.techniques)


def _from_a_new_grid(chance: Stream, options: SudokuOptions, span: Span) -> PuzzleDraft | None:
    layout = options.layout
    if options.variant == "jigsaw":
        layout, solution = jigsaw.draw(chance, options.size)
    else:
        solution = full_grid(
            tables_of(layout if options.variant == "x" else Layout.boxed(options.size)), chance
        )
    if options.variant == "killer":
        return killer.find(chance, layout, solution, span)
    if options.pattern:
        return climbing.find(chance, layout, solution, [(cell,) for cell in options.clue_cells()], [], span)
    if options.givens:
        given, spare = climbing.choose(chance, grid.orbits(options.size, options.symmetry), options.givens)
        return climbing.find(chance, layout, solution, given, spare, span)
    return thinning.find(chance, layout, solution, options.symmetry, span)
