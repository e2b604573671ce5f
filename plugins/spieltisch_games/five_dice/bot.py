"""A bot that weighs each box against what it would usually bring later, and looks ahead through its turn."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import exp, sqrt

from spieltisch import Move, Sight
from spieltisch.kits.dice import reroll
from spieltisch_games.five_dice.rules import THROWS, Box, Player, Rules, State
from spieltisch_games.five_dice.scoring import BONUS, BONUS_FROM, ROWS, UPPER, Column, points

Values = tuple[int, ...]

LAST = (2.1, 4.2, 6.3, 8.4, 10.5, 12.6, 15.2, 5.6, 9.2, 18.5, 10.6, 2.3, 23.3)
"""What each row brings on average when it is the only one left."""
EARLY = (2.1, 5.3, 8.6, 12.2, 15.7, 19.2, 21.7, 13.1, 22.6, 29.5, 32.7, 16.9, 24.0)
"""About what it brings with a whole sheet to choose from."""

# Every set of up to five dice, the small ones first, with its neighbours of one die more and one less.
SETS = [kept for size in range(6) for kept in combinations_with_replacement(range(1, 7), size)]
INDEX = {kept: index for index, kept in enumerate(SETS)}
MORE = [[INDEX[tuple(sorted((*kept, face)))] for face in range(1, 7)] for kept in SETS if len(kept) < 5]
LESS = [sorted({INDEX[less] for less in combinations(kept, len(kept) - 1)}) if kept else [] for kept in SETS]
ROLLS = SETS[len(MORE) :]

_points = cache(points)


def choose(game: Rules, sight: Sight[State]) -> Move:
    player = sight.view.players[sight.seat]
    if not player.throws:
        return ("roll",)
    values, left = tuple(sorted(player.dice.values)), THROWS - player.throws
    best_box = _judge(game, player, sight.level)
    kept = values
    if left and game.in_cup(player):
        if sight.level == "easy":
            kept = _commonest(values) if best_box(values)[0] < 25 else values
        else:
            expected = _expectations(
                [best_box(roll)[0] for roll in ROLLS], left if sight.level == "strong" else 1
            )
            subsets = (subset for size in range(5, -1, -1) for subset in combinations(values, size))
            kept = max(subsets, key=lambda subset: expected[INDEX[subset]])
    if kept != values:
        return reroll(_others(player, kept))
    box = best_box(values)[1]
    return game.entry(box, game.prospects(player)[box])


def _commonest(values: Values) -> Values:
    face = max(values, key=lambda value: (values.count(value), value))
    return (face,) * values.count(face)


def _others(player: Player, kept: Iterable[int]) -> list[str]:
    names = list(player.dice.names)
    for value in kept:
        names.remove(next(name for name in names if player.dice.value(name) == value))
    return names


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


def _judge(game: Rules, player: Player, level: str) -> Callable[[Values], tuple[float, Box]]:
    """Gives a throw's best box, with what is gained by it."""
    columns = player.columns
    free = [(row, number) for number, column in enumerate(columns) for row in column.free]
    choice: float = min(1, (len(free) - 1) / (len(ROWS) - 1)) ** 0.6
    usual = [last + (early - last) * choice for last, early in zip(LAST, EARLY, strict=True)]

    @cache
    def gain(row: int, number: int, score: int) -> float:
        if level == "easy":
            return score
        if level == "normal":
            return score - usual[row]
        column = columns[number]
        return score - usual[row] + BONUS * _bonus_chance(column, row, score, choice) - hopes[number]

    hopes = [BONUS * _bonus_chance(column, None, 0, choice) for column in columns]

    def best_box(values: Values) -> tuple[float, Box]:
        if values[0] != values[-1]:
            scores = _points(values)
            return max((gain(row, number, scores[row]), (row, number)) for row, number in free)
        worths = [game.worth(columns, number, values) for number in range(len(columns))]
        return max((gain(row, n, worths[n][0][row]) + worths[n][1], (row, n)) for row, n in free)

    return best_box


def _bonus_chance(column: Column, row: int | None, score: int, choice: float) -> float:
    """About how likely the bonus is after this entry. An open row gets more dice while there is choice."""
    upper = column.upper + (score if row is not None and row < len(UPPER) else 0)
    faces = [other + 1 for other in column.free if other < len(UPPER) and other != row]
    if upper >= BONUS_FROM or not faces:
        return upper >= BONUS_FROM
    margin = upper + (2.4 + 0.75 * choice) * sum(faces) - BONUS_FROM + 0.5
    return 1 / (1 + exp(-margin / (0.5 * sqrt(sum(face * face for face in faces)))))
