"""The bots weigh each box against what it would bring later. They differ in how well they know that."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from math import exp, sqrt

from spieltisch import Appraisal, Move, Sight, Worth
from spieltisch.kits.dice import reroll
from spieltisch.kits.tuples import put
from spieltisch_games.five_dice.rules import THROWS, Box, Player, Rules, State
from spieltisch_games.five_dice.scoring import BONUS, BONUS_FROM, ROWS, UPPER, Column
from spieltisch_games.five_dice.turn import Gain, Values, kept_by, move_worths

HAS_TABLE = find_spec(f"{__package__}.compiled") is not None
"""A browser is not sent it."""
LAST = (2.1, 4.2, 6.3, 8.4, 10.5, 12.6, 15.2, 5.6, 9.2, 18.5, 10.6, 2.3, 23.3)
"""What each row brings on average when it is the only one left."""
EARLY = (2.1, 5.3, 8.6, 12.2, 15.7, 19.2, 21.7, 13.1, 22.6, 29.5, 32.7, 16.9, 24.0)
"""About what it brings with a whole sheet to choose from."""
EASY_FORESIGHT = 0.1
"""The easy bot takes the most points that it can get now. What a box would bring later only breaks ties."""
TOLERANCE = 2
"""The points that a move may cost, for each column. Each is judged as if it were played alone."""


def choose(game: Rules, sight: Sight[State]) -> Move:
    player = sight.view.players[sight.seat]
    if not player.throws:
        return ("roll",)
    throws = THROWS - player.throws if game.in_cup(player) else 0
    if sight.level == "strong":
        worths = move_worths(game, player, _optimal_gain(game, player) or _gain_with_bonus(player), throws)
    else:
        gain = _usual_gain(player, EASY_FORESIGHT if sight.level == "easy" else 1)
        worths = move_worths(game, player, gain, min(throws, 1))
    if sight.level == "easy":
        worths = {
            move: worth
            for move, worth in worths.items()
            if move[0] != "roll" or _is_obvious(kept_by(move, player.dice))
        }
    return max(worths, key=worths.__getitem__)


def appraise(game: Rules, sight: Sight[State], played: Move) -> Appraisal | None:
    player = sight.view.players[sight.seat]
    if (gain := _optimal_gain(game, player)) is None:
        return None
    worths = move_worths(game, player, gain, THROWS - player.throws) if player.throws else {played: 0.0}
    if played[-1] == "again":
        played = reroll(sorted(played[1:-1]))
    others = [Worth((move,), worth) for move, worth in worths.items()]
    return Appraisal(Worth((played,), worths[played]), others, "points", TOLERANCE * len(player.columns))


def gain_by(outlook: Callable[[Column], float], player: Player) -> Gain:
    """How an entry changes the final score that its column can expect."""
    before = [*map(outlook, player.columns)]

    def gain(box: Box, score: int) -> float:
        row, number = box
        column = player.columns[number]
        return outlook(Column(put(column.entries, row, score), column.extra)) - before[number]

    return gain


def _optimal_gain(game: Rules, player: Player) -> Gain | None:
    if HAS_TABLE:
        from spieltisch_games.five_dice.compiled.outlook import outlook

        return gain_by(partial(outlook, game.options.further), player)
    return None


def _is_obvious(kept: Values) -> bool:
    """Whether a beginner would think of keeping these: one face, pairs, or three and more of a straight."""
    faces = set(kept)
    if len(faces) == len(kept) >= 3:
        return kept[-1] - kept[0] <= len(kept)
    return len(faces) <= 1 or all(kept.count(face) > 1 for face in faces)


def _choice(player: Player) -> float:
    """From 1 on an empty sheet to 0 in the last turn."""
    free = sum(len(column.free) for column in player.columns)
    return float(min(1, (free - 1) / (len(ROWS) - 1)) ** 0.6)


def _usual_gain(player: Player, foresight: float) -> Gain:
    choice = _choice(player)
    usual = [last + (early - last) * choice for last, early in zip(LAST, EARLY, strict=True)]
    return lambda box, score: score - foresight * usual[box[0]]


def _gain_with_bonus(player: Player) -> Gain:
    choice, usual_gain = _choice(player), _usual_gain(player, 1)

    def gain(box: Box, score: int) -> float:
        column = player.columns[box[1]]
        change = _bonus_chance(column, box[0], score, choice) - _bonus_chance(column, None, 0, choice)
        return usual_gain(box, score) + BONUS * change

    return gain


def _bonus_chance(column: Column, row: int | None, score: int, choice: float) -> float:
    """About how likely the bonus is after this entry. An open row gets more dice while there is choice."""
    upper = column.upper + (score if row is not None and row < len(UPPER) else 0)
    faces = [other + 1 for other in column.free if other < len(UPPER) and other != row]
    if upper >= BONUS_FROM or not faces:
        return upper >= BONUS_FROM
    margin = upper + (2.4 + 0.75 * choice) * sum(faces) - BONUS_FROM + 0.5
    return 1 / (1 + exp(-margin / (0.5 * sqrt(sum(face * face for face in faces)))))
