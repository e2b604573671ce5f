"""What a roll allows. Each side counts from its own end: 1 to 6 are its home, and its 1 is the other's 24."""

from itertools import compress
from typing import NamedTuple

from spieltisch.kits.tuples import without

OFF, HOME, BAR = 0, 6, 25

Side = tuple[int, ...]
"""How many checkers are off, on each of the 24 points, and on the bar."""
Position = tuple[Side, Side]
Dice = tuple[int, ...]


class Step(NamedTuple):
    start: int
    end: int
    die: int


_POINTS = range(24, 0, -1)
_BY_DIE = [[Step(start, start - die, die) for start in range(BAR + 1)] for die in range(7)]


def steps_for(mine: Side, theirs: Side, die: int) -> list[Step]:
    """What one die could do, whatever the others need."""
    starts, by_start = [BAR] if mine[BAR] else list(compress(_POINTS, mine[24:0:-1])), _BY_DIE[die]
    steps = [by_start[start] for start in starts if start > die and theirs[BAR - start + die] < 2]
    if starts and starts[0] <= HOME and mine[leaving := min(die, starts[0])]:
        steps.append(Step(leaving, OFF, die))
    return steps


def hits(theirs: Side, step: Step) -> bool:
    return step.end != OFF and theirs[BAR - step.end] == 1


def after(mine: Side, theirs: Side, step: Step) -> tuple[Side, Side]:
    return _moved(mine, step.start, step.end), _moved(theirs, BAR - step.end, BAR) if hits(
        theirs, step
    ) else theirs


def _moved(side: Side, start: int, end: int) -> Side:
    counts = list(side)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def can_move(mine: Side, theirs: Side, dice: Dice) -> bool:
    """Mostly the first checker that is looked at can, so no steps are listed until none has."""
    for start in (BAR,) if mine[BAR] else compress(_POINTS, mine[24:0:-1]):
        for die in dice:
            if start > die and theirs[BAR - start + die] < 2:
                return True
    return any(steps_for(mine, theirs, die) for die in set(dice))


def legal_steps(mine: Side, theirs: Side, dice: Dice) -> list[Step]:
    """Both dice must be used if that is possible, and else the higher."""
    if not dice:
        return []
    low, high = min(dice), max(dice)
    higher = steps_for(mine, theirs, high)
    if low == high:
        # Among equal dice no step can spoil another, so any order uses as many as can be used.
        return higher
    lower = steps_for(mine, theirs, low)
    both = [step for step in lower + higher if can_move(*after(mine, theirs, step), (low + high - step.die,))]
    return both or higher or lower


def routes(mine: Side, theirs: Side, dice: Dice) -> dict[tuple[int, int], tuple[Step, ...]]:
    """By start and end, how one checker gets there: with the fewest dice, and the higher one first."""
    found: dict[tuple[int, int], tuple[Step, ...]] = {}
    unfinished: list[tuple[tuple[Step, ...], tuple[Side, Side], Dice]] = [((), (mine, theirs), dice)]
    for route, sides, left in unfinished:
        for step in sorted(legal_steps(*sides, left), key=lambda step: -step.die):
            if not route or step.start == route[-1].end:
                longer = (*route, step)
                found.setdefault((longer[0].start, step.end), longer)
                unfinished.append((longer, after(*sides, step), without(left, (step.die,))))
    return found


def turns(mine: Side, theirs: Side, dice: Dice) -> dict[Position, tuple[Step, ...]]:
    """Each position in which the turn can end, with steps that lead there."""
    ends: dict[Position, tuple[Step, ...]] = {}
    reached: dict[tuple[Position, Dice], tuple[Step, ...]] = {((mine, theirs), dice): ()}
    while reached:
        current, reached = reached, {}
        for (position, left), made in current.items():
            steps = legal_steps(*position, left)
            if not steps:
                ends.setdefault(position, made)
            for step in steps:
                reached.setdefault((after(*position, step), without(left, (step.die,))), (*made, step))
    return ends
