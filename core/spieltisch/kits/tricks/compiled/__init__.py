"""The solver behind `foresee`. It needs numba."""

import numpy as np

from spieltisch.kits.cards import deck
from spieltisch.kits.tricks.compiled.guessing import explain, shuffle
from spieltisch.kits.tricks.compiled.layout import new_layout
from spieltisch.kits.tricks.compiled.search import solve
from spieltisch.kits.tricks.compiled.solved import outlook
from spieltisch.kits.tricks.order import Order

__all__ = ["outlook", "warm_up"]


def warm_up() -> None:
    layout = new_layout(Order("A"), deck("A"), 2)
    row, rows, odds = np.zeros(0, np.int64), np.zeros((0, 0), np.int64), np.zeros(0)
    shuffle(row, row, np.zeros((0, 0, 0)), np.zeros((0, 2)), np.zeros((0, 3), np.uint8), odds, rows)
    explain(layout, rows, row, 0, 1.0, odds)
    solve(layout, rows, row, row, rows)
