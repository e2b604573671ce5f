"""What each move of a turn is worth, given what each entry would gain."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, combinations_with_replacement

from spieltisch import Move
from spieltisch.kits.dice import Dice, reroll
from spieltisch_games.five_dice.rules import Box, Player, Rules
from spieltisch_games.five_dice.scoring import points

Values = tuple[int, ...]
"""Of some dice, in rising order."""
Gain = Callable[[Box, int], float]
"""What it is worth to enter these points in that box."""

# Every set of up to five dice, the small ones first, with its neighbours of one die more and one less.
SETS = [kept for size in range(6) for kept in combinations_with_replacement(range(1, 7), size)]
INDEX = {kept: index for index, kept in enumerate(SETS)}
MORE = [[INDEX[tuple(sorted((*kept, face)))] for face in range(1, 7)] for kept in SETS if len(kept) < 5]
LESS = [sorted({INDEX[less] for less in combinations(kept, len(kept) - 1)}) if kept else [] for kept in SETS]
ROLLS = SETS[len(MORE) :]

_points = cache(points)


def move_worths(game: Rules, player: Player, gain: Gain, throws: int) -> dict[Move, float]:
    """The entries, and then, if there are `throws` to come, each choice of dice to throw again."""
    gain, columns, dice = cache(gain), player.columns, player.dice
    free = [(row, number) for number, column in enumerate(columns) for row in column.free]

    def gains(values: Values) -> list[float]:
        if values[0] != values[-1]:
            scores = _points(values)
            return [gain(box, scores[box[0]]) for box in free]
        worths = [game.worth(columns, number, values) for number in range(len(columns))]
        return [gain((row, n), worths[n][0][row]) + worths[n][1] for row, n in free]

    prospects = game.prospects(player)
    entries = (game.entry(box, prospects[box]) for box in free)
    worths = dict(zip(entries, gains(tuple(sorted(dice.values))), strict=True))
    if throws:
        expected = _expectations([max(gains(roll)) for roll in ROLLS], throws)
        for count in range(1, len(dice.names) + 1):
            for move in map(reroll, combinations(dice.names, count)):
                worths[move] = expected[INDEX[kept_by(move, dice)]]
    return worths


def kept_by(move: Move, dice: Dice) -> Values:
    """The dice that a throw leaves on the table."""
    return tuple(sorted(map(dice.value, dice.other_than(move[1:-1]))))


def _expectations(worths: list[float], throws: int) -> list[float]:
    """For each set of kept dice, the worth of the turn with so many throws to come."""
    expected = [0.0] * len(MORE) + worths
    for index in reversed(range(len(MORE))):
        expected[index] = sum(map(expected.__getitem__, MORE[index])) / 6
    if throws == 1:
        return expected
    for index in range(1, len(SETS)):
        expected[index] = max(expected[index], *map(expected.__getitem__, LESS[index]))
    return _expectations(expected[len(MORE) :], throws - 1)
