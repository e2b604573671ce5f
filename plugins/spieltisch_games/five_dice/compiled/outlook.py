"""The mean final score of any column under optimal play, from a small file.

The exact tables have two million numbers. As a matrix with the lower section in its rows and the upper one in
its columns, they are very nearly the product of two thin matrices, and only those are stored.
"""

from functools import cache
from importlib.resources import files
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from spieltisch_games.five_dice.compiled.solitaire import situation
from spieltisch_games.five_dice.rules import HouseRules
from spieltisch_games.five_dice.scoring import UPPER, Column

VARIANTS = get_args(get_type_hints(HouseRules)["further"])


def outlook(further: str, column: Column) -> float:
    fives, free, upper_sum = situation(column)
    free_lower, free_upper = divmod(free, 1 << len(UPPER))
    lower, upper = _factors()
    rest = lower[VARIANTS.index(further), fives, free_lower] @ upper[free_upper, upper_sum]
    return column.total + (float(rest) if free else 0)


@cache
def _factors() -> tuple[NDArray[Any], NDArray[Any]]:
    with (files(__package__) / "outlook.npz").open("rb") as file, np.load(file) as stored:
        return stored["lower"], stored["upper"]
