"""The net itself: from a position to the chances of the six ways in which a game ends."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from spieltisch_games.backgammon.compiled.boards import Boards, Integers
from spieltisch_games.backgammon.compiled.inputs import Floats, inputs
from spieltisch_games.backgammon.rules import CHECKERS
from spieltisch_games.backgammon.steps import BAR, HOME, OFF

RESULTS = np.array([-3, -2, -1, 1, 2, 3], np.float32)
"""The points with which a game can end for the side that is about to roll."""
BATCH = 1024
"""So many positions fit in the processor's cache."""


class Net:
    def __init__(self, layers: Sequence[Floats]) -> None:
        self.layers = layers
        """Each has a row of weights for each of its inputs, and a last row of biases."""

    def activations(self, boards: Boards) -> list[Floats]:
        """The inputs, then what each layer makes of them. The last are the chances of the `RESULTS`."""
        found = [inputs(boards)]
        for layer in self.layers:
            sums = found[-1] @ layer[:-1]
            sums += layer[-1]
            found.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        odds = np.exp(found[-1].clip(-40, 40))
        return [*found[:-1], odds / odds.sum(1, keepdims=True)]

    def chances(self, boards: Boards) -> Floats:
        """Of each of the `RESULTS`. They are exact where the game is over."""
        batches = (boards[start : start + BATCH] for start in range(0, len(boards), BATCH))
        chances = np.concatenate([self.activations(batch)[-1] for batch in batches])
        lost = is_over(boards)
        loser = boards[lost, 0]
        points = np.where(loser[:, OFF], 1, np.where(loser[:, BAR - HOME :].any(1), 3, 2))
        chances[lost] = -points[:, None] == RESULTS
        return chances


def is_over(boards: Boards) -> NDArray[np.bool]:
    return np.asarray(boards[:, 1, OFF] == CHECKERS)


def lowest_of_each(values: Floats, group: Integers) -> Integers:
    """The index of each group's lowest value. The groups are numbered from 0, and come in order."""
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    lowest = np.flatnonzero(values == np.minimum.reduceat(values, starts)[group])
    return lowest[np.searchsorted(lowest, starts)]


@cache
def trained() -> Net:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return Net([layer.astype(np.float32) for layer in stored.values()])
