"""The review of a finished match for one of its seats. Nothing here does I/O.

`decisions` finds the seat's moves in a record, `judge` gives a verdict on one of them, and `mistakes` and
`chances` sum the verdicts up.
"""

from spieltisch.review.judging import Decision, MoveVerdict, decisions, judge
from spieltisch.review.summary import Mistake, chances, mistakes

__all__ = ["Decision", "Mistake", "MoveVerdict", "chances", "decisions", "judge", "mistakes"]
