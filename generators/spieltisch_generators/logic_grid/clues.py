"""Clues apart from their words.

Items are numbered category by category. The first category holds the names, and the last is the scale:
its items are in order, and an item's place is the index of the scale's item that it belongs with.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

NAMES = 0

Places = Sequence[int]
"""A solution: the place of each item. Items belong together if they have the same place."""


class Dimensions(NamedTuple):
    categories: int
    size: int
    """The number of items in each category."""

    @property
    def scale(self) -> int:
        return self.categories - 1

    @property
    def items(self) -> range:
        return range(self.categories * self.size)

    def category(self, item: int) -> int:
        return item // self.size

    def members(self, category: int) -> range:
        return range(category * self.size, (category + 1) * self.size)


class Kind(IntEnum):
    IS = 0
    IS_NOT = 1
    NEITHER = 2
    ALL_DIFFERENT = 3
    EITHER_OR = 4
    PAIRS = 5
    BEFORE = 6
    DIFFERENCE = 7
    NEXT_TO = 8

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")


ON_THE_SCALE = (Kind.BEFORE, Kind.DIFFERENCE, Kind.NEXT_TO)


class Clue(NamedTuple):
    kind: Kind
    items: tuple[int, ...]
    steps: int = 0
    """For a difference: how many places the second item comes after the first."""

    def holds(self, places: Places) -> bool:
        a, b, *rest = at = [places[item] for item in self.items]
        match self.kind:
            case Kind.IS:
                return a == b
            case Kind.IS_NOT | Kind.NEITHER | Kind.ALL_DIFFERENT:
                return len(set(at)) == len(at)
            case Kind.EITHER_OR:
                return (a == b) != (a == rest[0])
            case Kind.PAIRS:
                return a != b and {a, b} == set(rest)
            case Kind.BEFORE:
                return a < b
            case Kind.DIFFERENCE:
                return b - a == self.steps
            case Kind.NEXT_TO:
                return abs(a - b) == 1

    def can_be_said(self, shape: Dimensions) -> bool:
        """Whether the items suit the kind, so that the clue makes a sentence with one reading."""
        of = [shape.category(item) for item in self.items]
        steps = range(1, shape.size) if self.kind is Kind.DIFFERENCE else (0,)
        if len(set(self.items)) < len(of) or self.steps not in steps:
            return False
        match self.kind:
            case Kind.IS | Kind.IS_NOT:
                return len(of) == 2 and of[0] != of[1]
            case Kind.NEITHER:
                # Across categories, readers disagree on whether the two alternatives may be the same.
                return len(of) == 3 and of[0] != of[1] == of[2]
            case Kind.ALL_DIFFERENT:
                return len(of) in (3, 4) and len(set(of)) == len(of)
            case Kind.EITHER_OR:
                return len(of) == 3 and of[0] not in of[1:]
            case Kind.PAIRS:
                return len(of) == 4 and {NAMES, *of[:2]}.isdisjoint(of[2:])
            case _:
                return len(of) == 2 and shape.scale not in of

    def tidied(self) -> "Clue":
        """The same clue with the items sorted wherever their order means nothing."""
        if self.kind in (Kind.BEFORE, Kind.DIFFERENCE):
            return self
        split = {Kind.NEITHER: 1, Kind.EITHER_OR: 1, Kind.PAIRS: 2}.get(self.kind, 0)
        return Clue(self.kind, (*sorted(self.items[:split]), *sorted(self.items[split:])))


class Riddle(NamedTuple):
    """The logic of a puzzle, which any theme can dress."""

    shape: Dimensions
    clues: tuple[Clue, ...]
    places: Places
