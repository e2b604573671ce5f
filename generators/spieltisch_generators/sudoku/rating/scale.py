"""The Sudoku Explainer's scale. Inside the rater a rating is a whole number of tenths."""

from bisect import bisect_left
from typing import NamedTuple

from spieltisch.generator import Puzzle


class RatedStep(NamedTuple):
    technique: str
    rating: int


LOWEST, HIGHEST = 10, 119

_LENGTHS = sorted(first << doublings for first in (4, 6) for doublings in range(10))


def for_length(facts: int) -> int:
    """What a chain's length adds: a tenth beyond each of 4, 6, 8, 12, 16, 24, … facts between its ends."""
    return bisect_left(_LENGTHS, facts - 2)


def in_words(puzzle: Puzzle, language: str) -> str:
    """A rated puzzle's rating and techniques."""
    title, at_least = ("Wertung", "mindestens ") if language == "de" else ("Rating", "at least ")
    rating = f"{at_least if puzzle.get('rating_at_least') else ''}{puzzle['rating']}"
    return f"{title} {rating}: {', '.join(puzzle.get('techniques', ()))}"
