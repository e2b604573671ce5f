"""Optimal play of one column for the highest mean score, computed exactly from the last turn backward."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from spieltisch_games.five_dice.rules import THROWS, Rules
from spieltisch_games.five_dice.scoring import BONUS, BONUS_FROM, FIVE_ALIKE, ROWS, UPPER, Column, points
from spieltisch_games.five_dice.turn import LESS, MORE, ROLLS, SETS

Table = NDArray[np.float64]
"""What a column is yet to score on average, by the three numbers of its `situation`."""

SHAPE = (2, 1 << len(ROWS), BONUS_FROM + 1)

_SIZES = [list(indexes) for _, indexes in groupby(range(len(SETS)), lambda index: len(SETS[index]))]
_MORE = [(indexes, np.array([MORE[index] for index in indexes]).T) for indexes in _SIZES[:-1]]
_LESS = [(indexes, np.array([np.resize(LESS[index], 5) for index in indexes]).T) for indexes in _SIZES[1:]]
_POINTS = np.array([*map(points, ROLLS)])
_FIVES = [index for index, roll in enumerate(ROLLS) if roll[0] == roll[-1]]


def situation(column: Column) -> tuple[int, int, int]:
    """All that matters for the rest: whether five of a kind have scored, the free rows, and the upper sum."""
    free = sum(1 << row for row in column.free)
    return int(bool(column.entries[FIVE_ALIKE])), free, min(column.upper, BONUS_FROM)


def solve(game: Rules, rows: int = SHAPE[1] - 1) -> Table:
    """For every column in which no others than these `rows` are free. All take about half a minute."""
    table = np.zeros(SHAPE)
    for free in (free for free in range(1, rows + 1) if free & rows == free):
        for fives in range(1 if free >> FIVE_ALIKE & 1 else 2):
            table[fives, free] = _before_first_throw(_best_entries(game, table, fives, free))
    return table


def _best_entries(game: Rules, table: Table, fives: int, free: int) -> NDArray[np.float64]:
    """By roll and upper sum, what the column is yet to score if that roll is entered."""
    column = Column(tuple(None if free >> row & 1 else fives for row in range(len(ROWS))))
    scores, extras = _POINTS.copy(), np.zeros((len(ROLLS), 1))
    for index in _FIVES:
        scores[index], extras[index] = game.worth([column], 0, ROLLS[index])
    upper, best = np.arange(BONUS_FROM + 1), np.zeros((len(ROLLS), BONUS_FROM + 1))
    for row in column.free:
        score, which = np.unique(scores[:, row], return_inverse=True)
        score = score[:, None]
        reached = np.minimum(upper + score * (row < len(UPPER)), BONUS_FROM)
        bonus = BONUS * ((upper < BONUS_FROM) & (reached == BONUS_FROM))
        later = table[fives | (score > 0) & (row == FIVE_ALIKE), free & ~(1 << row), reached]
        np.maximum(best, (score + bonus + later)[which], out=best)
    return best + extras


def _before_first_throw(entered: NDArray[np.float64]) -> NDArray[np.float64]:
    worths = np.concatenate([np.empty((len(MORE), entered.shape[1])), entered])
    for throw in range(THROWS):
        # A roll is worth as much as the best part of it to keep, and kept dice the mean of one die more.
        for indexes, less in _LESS if throw else ():
            worths[indexes] = np.maximum(worths[indexes], worths[less].max(0))
        for indexes, more in reversed(_MORE):
            worths[indexes] = worths[more].mean(0)
    return np.asarray(worths[0])
