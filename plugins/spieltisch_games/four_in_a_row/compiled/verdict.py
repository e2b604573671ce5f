"""What a move that was played has cost."""

from spieltisch import Appraisal, Sight, Worth
from spieltisch_games.four_in_a_row.compiled.analysis import Candidate, analyse
from spieltisch_games.four_in_a_row.rules import State

TOLERANCE = 0.15
"""Turning a win into a draw, or a draw into a loss, costs about 0.25."""


def judge(sight: Sight[State], column: str) -> Appraisal:
    ranked = analyse(sight, column)
    played = next(move for move in ranked if move.column == column)
    others = [_worth(move, played) for move in ranked if move.worth >= played.worth]
    return Appraisal(_worth(played, played), others, "chance", TOLERANCE)


def _worth(move: Candidate, played: Candidate) -> Worth:
    """Perfect play counts half, and the playouts half: people win games that are lost in theory."""
    chance = (move.worth + move.estimate) / 2
    # Where only one of the two moves is proved, the other may be just as good or bad.
    shown = max(move.least - played.most, move.estimate - played.estimate)
    doubt = max(move.worth - played.worth - shown, 0) / 2
    return Worth(((move.column,),), chance, chance, error=doubt / 2)
