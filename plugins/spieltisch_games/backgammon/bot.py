"""Weighs whole turns, where the general search would take one die at a time and sample only six rolls."""

from collections.abc import Callable
from itertools import combinations_with_replacement

from spieltisch import Sight
from spieltisch.kits.tuples import without
from spieltisch_games.backgammon.rules import CHECKERS, State, dice_of
from spieltisch_games.backgammon.steps import BAR, HOME, OFF, Dice, Side, Step, after, legal_steps

EASY_BLUR = 8
"""By how many pips the easy bot misjudges a position."""
CANDIDATES = 4
ROLLS = [(dice_of(roll), len(set(roll))) for roll in combinations_with_replacement(range(1, 7), 2)]
"""The 21 rolls, each with the number of ways to throw it."""

_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0)
"""Of 36 rolls, those that reach a checker at this distance."""
_POINT = (0, 1, 3, 5, 7, 9, 9, 6, 4, 3, 2, 2, 1, 2, 1, 1, 1, 1, 3, 2, 5, 5, 3, 2, 1, 0)
"""What it is worth, in pips, to hold each point."""

Position = tuple[Side, Side]


def turns(mine: Side, theirs: Side, dice: Dice) -> dict[Position, Step | None]:
    """Each position in which the turn can end, with a first step that leads there."""
    ends: dict[Position, Step | None] = {}
    reached: dict[tuple[Position, Dice], Step | None] = {((mine, theirs), dice): None}
    while reached:
        current, reached = reached, {}
        for (position, left), first in current.items():
            steps = legal_steps(*position, left)
            if not steps:
                ends.setdefault(position, first)
            for step in steps:
                reached.setdefault((after(*position, step), without(left, (step.die,))), first or step)
    return ends


def choose(sight: Sight[State]) -> Step:
    view = sight.view.tried
    if sight.level == "easy":
        return best_step(view, lambda position: _worth(position) + sight.rng.gauss(0, EASY_BLUR))
    if sight.level == "normal":
        return best_step(view)
    shortlist = sorted(turns(*view.sides, view.dice), key=_worth, reverse=True)[:CANDIDATES]
    worths = {shortlist[0]: 0.0}
    for position in shortlist if shortlist[1:] and _in_contact(*shortlist[0]) else ():
        worths[position] = _worth_after_reply(position)
        if sight.out_of_time():
            break
    return best_step(view, lambda position: worths.get(position, -1e9))


def best_step(state: State, worth: Callable[[Position], float] | None = None) -> Step:
    ends = turns(*state.sides, state.dice)
    step = ends[max(ends, key=worth or _worth)]
    assert step, "a seat is on turn only if it can move"
    return step


def _worth_after_reply(position: Position) -> float:
    mine, theirs = position
    return -sum(ways * max(map(_worth, turns(theirs, mine, dice))) for dice, ways in ROLLS) / 36


def _worth(position: Position) -> float:
    """In pips, for the side that has just moved."""
    mine, theirs = position
    if mine[OFF] == CHECKERS:
        return 1000
    lead = sum(place * (theirs[place] - mine[place]) for place in range(1, BAR + 1))
    lead += 2 * (mine[OFF] - theirs[OFF])
    if not _in_contact(mine, theirs):
        return lead - sum(mine[HOME + 1 :]) - 0.1 * sum(place * mine[place] for place in range(HOME + 1, BAR))
    return lead + _hold(mine, theirs) - _hold(theirs, mine) - _risk(mine, theirs) + 0.3 * _risk(theirs, mine)


def _hindmost(side: Side) -> int:
    return next((place for place in range(BAR, 0, -1) if side[place]), OFF)


def _in_contact(mine: Side, theirs: Side) -> bool:
    return _hindmost(mine) + _hindmost(theirs) > BAR


def _hold(mine: Side, theirs: Side) -> float:
    """Points that the other side has yet to pass, all the more in a row, and its checkers on the bar."""
    worth, row = 0.0, 0
    for point in range(BAR - _hindmost(theirs) + 1, BAR):
        row = row + 1 if mine[point] > 1 else 0
        worth += row and _POINT[point] + row
    buried = mine[1] + 0.5 * mine[2]
    return worth - buried + theirs[BAR] * _cost_of_entering(mine)


def _cost_of_entering(home: Side) -> float:
    return 3 + 0.6 * sum(count > 1 for count in home[1 : HOME + 1]) ** 2


def _risk(mine: Side, theirs: Side) -> float:
    """What the side can expect to lose by checkers that stand alone."""
    hunters = [BAR - place for place in range(1, BAR + 1) if theirs[place]]
    entering, risk = _cost_of_entering(theirs), 0.0
    for point in range(1, BAR):
        if mine[point] == 1:
            missed = 1.0
            for hunter in hunters:
                if hunter < point:
                    missed *= 1 - _SHOTS[point - hunter] / 36
            risk += (1 - missed) * (BAR - point + entering)
    return risk
