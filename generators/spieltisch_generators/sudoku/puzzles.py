"""Making, adopting and verifying a puzzle: where search, grader and proof meet."""

import hashlib
import re

import numpy as np

from spieltisch.generator import CannotGenerate, Puzzle, PuzzleFault
from spieltisch_generators.compiling import UINT8
from spieltisch_generators.logic import Undecided
from spieltisch_generators.sudoku import backtrack, digging, grader, grid, proof, techniques
from spieltisch_generators.sudoku.native import to_array, to_text

FEWEST_GIVENS = 17
"""No Sudoku with fewer is unique (McGuire, Tugemann and Civario)."""


def make(seed: int, level: str, symmetry: grid.Symmetry) -> Puzzle:
    key = hashlib.sha256(f"{seed} {level} {symmetry}".encode()).digest()
    chance = np.array([int.from_bytes(key[:8], "big")], np.uint64)
    givens, solution = np.empty(81, UINT8), np.empty(81, UINT8)
    used = digging.find(chance, np.array(grid.images(symmetry)), *techniques.span(level), givens, solution)
    if used == grader.STUCK:
        raise CannotGenerate(f"none of {digging.GRIDS} grids gave a {level} Sudoku with symmetry {symmetry}")
    puzzle = _puzzle(to_text(givens), to_text(solution), used)
    try:
        _prove(puzzle["givens"], puzzle["solution"])
    except Undecided as error:
        raise CannotGenerate(str(error)) from None
    return puzzle


def adopt(givens: str) -> Puzzle:
    if clash := grid.clash(givens):
        raise PuzzleFault(f"contradictory: {clash}")
    _check_count(givens)
    solution = to_array(givens)
    if not backtrack.complete(solution):
        raise PuzzleFault("contradictory: it has no solution")
    return _admit(givens, to_text(solution))


def verify(puzzle: Puzzle) -> None:
    givens, solution = puzzle.get("givens"), puzzle.get("solution")
    if not (isinstance(givens, str) and re.fullmatch(r"[1-9.]{81}", givens)):
        raise PuzzleFault("`givens` must be 81 characters, each a digit from 1 to 9 or a dot")
    if not (isinstance(solution, str) and re.fullmatch(r"[1-9]{81}", solution)):
        raise PuzzleFault("`solution` must be 81 digits from 1 to 9")
    if puzzle.get("level") not in techniques.LEVELS:
        raise PuzzleFault(f"`level` must be one of {', '.join(techniques.LEVELS)}")
    _check_count(givens)
    true = _admit(givens, solution)
    if puzzle["level"] != true["level"]:
        raise PuzzleFault(f"its level is {true['level']}, not {puzzle['level']}")
    if puzzle.get("techniques", true["techniques"]) != true["techniques"]:
        raise PuzzleFault(f"`techniques` must be {', '.join(true['techniques'])}")


def _check_count(givens: str) -> None:
    count = 81 - givens.count(".")
    if count == 81:
        raise PuzzleFault("it is already solved: no cell is empty")
    if count < FEWEST_GIVENS:
        raise PuzzleFault(f"ambiguous: it has {count} givens, and a unique Sudoku needs {FEWEST_GIVENS}")


def _admit(givens: str, solution: str) -> Puzzle:
    try:
        _prove(givens, solution)
    except Undecided as error:
        raise PuzzleFault(str(error)) from None
    used = grader.grade(to_array(givens), grader.HARDEST)
    if used == grader.STUCK:
        raise PuzzleFault("beyond the grader: it is unique, but needs more than wings and chains")
    return _puzzle(givens, solution, used)


def _prove(givens: str, solution: str) -> None:
    if clash := grid.clash(solution):
        raise PuzzleFault(f"the solution is wrong: {clash}")
    if not grid.agrees(givens, solution):
        raise PuzzleFault("the solution differs from a given")
    if not proof.is_unique(givens, solution):
        raise PuzzleFault("ambiguous: it has more than one solution")


def _puzzle(givens: str, solution: str, used: int) -> Puzzle:
    names = techniques.named(used)
    level = techniques.TECHNIQUES[names[-1]]
    return {"level": level, "givens": givens, "solution": solution, "techniques": names}
