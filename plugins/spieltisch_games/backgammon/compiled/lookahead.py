"""Corrects the net's first impression by looking ahead through every roll, further for the closest plays."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from spieltisch_games.backgammon.compiled.boards import ODDS, ROLLS, Boards, as_boards, plays
from spieltisch_games.backgammon.compiled.inputs import Floats
from spieltisch_games.backgammon.compiled.net import RESULTS, is_over, lowest_of_each, trained
from spieltisch_games.backgammon.steps import Position

Function = TypeVar("Function", bound=Callable[..., Any])


class Stage(NamedTuple):
    rolls: int
    """How far it looks ahead."""
    most: int
    """The plays that get this far."""
    margin: float
    """The points by which they may have been behind the best."""


STAGES = (Stage(1, 8, 0.12), Stage(2, 3, 0.03))

# Each core has a bot of its own to run, and products of this size gain nothing from threads.
one_thread: Callable[[Function], Function] = ThreadpoolController().wrap(limits=1)


@one_thread
def best(ends: Collection[Position], out_of_time: Callable[[], bool]) -> Position:
    """Of the positions in which a turn can end."""
    points = trained().chances(as_boards(end[::-1] for end in ends)) @ -RESULTS
    worths = dict(zip(ends, points.tolist(), strict=True))
    for stage in STAGES:
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)[: stage.most]
        close = [end for end in ranked if worths[end] >= worths[ranked[0]] - stage.margin]
        if len(close) == 1 or out_of_time():
            break
        worths = {}
        for end in close:
            worths[end], _ = prospect(end, stage.rolls)
            if out_of_time():
                break
    return max(worths, key=worths.__getitem__)


@lru_cache(maxsize=256)  # The later steps of a play ask for the same again.
@one_thread
def prospect(end: Position, rolls: int = STAGES[-1].rolls) -> tuple[float, float]:
    """The points that the side which has just moved can expect, and its chance of winning."""
    (chances,) = _chances(as_boards([end[::-1]]), rolls)
    return float(chances @ -RESULTS), min(1.0, float(chances @ (RESULTS < 0)))


def _chances(boards: Boards, rolls: int) -> Floats:
    """For the side that is about to roll, if each of the next `rolls` is played as the net likes best."""
    chances, going_on = trained().chances(boards), ~is_over(boards)
    if rolls and going_on.any():
        each_roll = boards[going_on].repeat(len(ROLLS), axis=0)
        reached, origin = plays(each_roll, np.tile(ROLLS, (going_on.sum(), 1)))
        chosen = reached[lowest_of_each(trained().chances(reached) @ RESULTS, origin)]
        chances[going_on] = ODDS @ _chances(chosen, rolls - 1)[:, ::-1].reshape(-1, len(ROLLS), len(RESULTS))
    return chances
