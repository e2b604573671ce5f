"""Judges a position as a casual player does: by the race, the points that are made, and the blots.

The timeout move goes by it, and peers replay timeouts, so what `worth` makes of `SOUND` must not change.
"""

from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement
from typing import NamedTuple

from spieltisch_games.backgammon.rules import CHECKERS, dice_of
from spieltisch_games.backgammon.steps import BAR, HOME, OFF, Position, Side, turns

CANDIDATES = 4

_ROLLS = [(dice_of(roll), len(set(roll))) for roll in combinations_with_replacement(range(1, 7), 2)]
"""The 21 rolls, each with the number of ways to throw it."""
_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0)
"""Of 36 rolls, those that reach a checker at this distance."""
_POINT = (0, 1, 3, 5, 7, 9, 9, 6, 4, 3, 2, 2, 1, 2, 1, 1, 1, 1, 3, 2, 5, 5, 3, 2, 1, 0)
"""What it is worth, in pips, to hold each point."""


class Taste(NamedTuple):
    """How much a player makes of each."""

    points: float
    blots: float


SOUND = Taste(1, 1)


def worth(position: Position, taste: Taste = SOUND) -> float:
    """In pips, for the side that has just moved."""
    mine, theirs = position
    if mine[OFF] == CHECKERS:
        return 1000
    lead = sum(place * (theirs[place] - mine[place]) for place in range(1, BAR + 1))
    lead += 2 * (mine[OFF] - theirs[OFF])
    if not _in_contact(mine, theirs):
        return lead - sum(mine[HOME + 1 :]) - 0.1 * sum(place * mine[place] for place in range(HOME + 1, BAR))
    held = lead + taste.points * _hold(mine, theirs) - taste.points * _hold(theirs, mine)
    return held - taste.blots * _risk(mine, theirs) + 0.3 * _risk(theirs, mine)


def best_after_reply(ends: Iterable[Position], out_of_time: Callable[[], bool]) -> Position:
    shortlist = sorted(ends, key=worth, reverse=True)[:CANDIDATES]
    worths = {shortlist[0]: 0.0}
    for position in shortlist if shortlist[1:] and _in_contact(*shortlist[0]) else ():
        worths[position] = _worth_after_reply(position)
        if out_of_time():
            break
    return max(worths, key=worths.__getitem__)


def _worth_after_reply(position: Position) -> float:
    mine, theirs = position
    return -sum(ways * max(map(worth, turns(theirs, mine, dice))) for dice, ways in _ROLLS) / 36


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
