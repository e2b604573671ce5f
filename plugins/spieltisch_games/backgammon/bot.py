"""The bots weigh whole turns, where the general search would take one die at a time and sample six rolls."""

from collections.abc import Callable, Collection
from functools import partial
from importlib.util import find_spec

from msgspec.structs import replace

from spieltisch import Appraisal, Move, Sight, Worth
from spieltisch_games.backgammon.rules import DONE, State, as_move
from spieltisch_games.backgammon.rules_of_thumb import Taste, best_after_reply, worth
from spieltisch_games.backgammon.steps import Position, after, legal_steps, turns

HAS_NET = find_spec(f"{__package__}.compiled") is not None
"""A browser is not sent it."""
TIMID, CARELESS = Taste(points=0.1, blots=1.5), Taste(points=0.2, blots=0.1)
TOLERANCE = 0.06
"""In points. Players call a loss of 0.04 an error, and one of 0.08 a blunder."""


def choose(sight: Sight[State]) -> Move:
    if sight.level == "normal":
        return sound_move(sight.view)
    if sight.level == "easy":
        return _beginners_move(sight.view)
    if HAS_NET:
        from spieltisch_games.backgammon.compiled.lookahead import best

        return _first_move(sight.view, partial(best, out_of_time=sight.out_of_time))
    return _first_move(sight.view, partial(best_after_reply, out_of_time=sight.out_of_time))


def sound_move(view: State) -> Move:
    return _first_move(view, partial(max, key=worth))


def appraise(sight: Sight[State], played: Move) -> Appraisal | None:
    """A step is worth as much as the best way to finish the turn after it."""
    if HAS_NET:
        from spieltisch_games.backgammon.compiled.lookahead import best, prospect

        def best_play(state: State) -> Worth:
            ends = turns(*state.tried.sides, state.tried.dice)
            end = best(ends, sight.out_of_time)
            return Worth((*state.tried_steps, *map(as_move, ends[end])), *prospect(end))

        view = sight.view
        then = view if played == (DONE,) else replace(view, tries=(*(view.tries or ()), (played,)))
        own, other = best_play(then), best_play(replace(view, tries=()))
        return Appraisal(own, [other], "points", TOLERANCE, unfinished=then.tried.movable)
    return None


def _beginners_move(view: State) -> Move:
    """It sees little in making points, fears blots too much or too little, and may look at one die at a time.

    The turn decides which, so that the steps of one play fit together.
    """
    mood, tried = view.throws + sum(view.roll), view.tried
    liking = partial(worth, taste=TIMID if mood % 2 else CARELESS)
    if mood % 3 and (steps := legal_steps(*tried.sides, tried.dice)):
        return as_move(max(steps, key=lambda step: liking(after(*tried.sides, step))))
    return _first_move(view, partial(max, key=liking))


def _first_move(view: State, pick: Callable[[Collection[Position]], Position]) -> Move:
    ends = turns(*view.tried.sides, view.tried.dice)
    steps = ends[pick(ends)]
    return as_move(steps[0]) if steps else (DONE,)
