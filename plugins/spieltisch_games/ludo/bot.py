"""Chooses a piece by what the move gains, takes from others and puts at risk."""

from typing import NamedTuple

from spieltisch import Sight
from spieltisch_games.ludo.rules import FIELDS, PIECES, START, YARD, Rules, State, movable, on_track, target


class Level(NamedTuple):
    caution: float
    """How much it minds standing within another's reach."""
    ambush: float
    """How much it likes to have others within its own."""
    lapses: float = 0
    """How often it takes any piece."""


LEVELS = {"easy": Level(0, 0, 0.5), "normal": Level(0, 0), "strong": Level(0.6, 0.25)}
_OUT = 14
"""What leaving the yard is worth, in steps."""
_GOAL_STEP = 10
"""A step in the goal counts for many, since a piece near its mouth shuts the others out."""


def choose(game: Rules, sight: Sight[State]) -> str:
    level = LEVELS[sight.level]
    if sight.rng.random() < level.lapses:
        return sight.rng.choice(sight.moves)[0]
    return best_piece(game, sight.view, level)


def best_piece(game: Rules, view: State, level: Level) -> str:
    seat, steps = view.turn, view.steps[view.turn]
    rivals = [
        (game.field(other, step), step)
        for other, theirs in enumerate(view.steps)
        for step in theirs
        if other != seat and on_track(step)
    ]
    doors = [
        game.field(other, START)
        for other, theirs in enumerate(view.steps)
        if other != seat and YARD in theirs
    ]
    # Among several rivals, the harm done to one is only partly one's own gain.
    spite = 1 / (game.seat_count - 1)

    def prospect(step: int) -> float:
        if not on_track(step):
            return _worth(step)
        field = game.field(seat, step)
        danger, prey = (field in doors) / 4, 0.0
        for place, theirs in rivals:
            danger += _reach((field - place) % FIELDS, theirs)
            prey += _reach((place - field) % FIELDS, step) * _worth(theirs)
        return _worth(step) * (1 - level.caution * danger) + level.ambush * spite * prey

    def gain(piece: int) -> float:
        goal = target(steps[piece], view.die)
        victim = game.victim(view, seat, goal)
        taken = _worth(view.steps[victim[0]][victim[1]]) if victim else 0
        return prospect(goal) - prospect(steps[piece]) + spite * taken

    return PIECES[max(movable(steps, view.die), key=gain)]


def _worth(step: int) -> float:
    """Later steps count for more, as they are less likely to be lost again."""
    if step > FIELDS:
        return _worth(FIELDS) + _GOAL_STEP * (step - FIELDS)
    return _OUT + step + step * step / 80 if step else 0


def _reach(distance: int, step: int) -> float:
    """About how likely a piece on that step is to land so far ahead soon."""
    if not 0 < distance <= min(12, FIELDS - step):
        return 0
    return 1 / 6 if distance <= 6 else 1 / 18
