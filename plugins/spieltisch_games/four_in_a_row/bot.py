"""The strong bot, and its verdict on a move. Without numba, the general search does both."""

from spieltisch import Appraisal, Move, Sight
from spieltisch.compiling import CompiledCode
from spieltisch_games.four_in_a_row.rules import State

SEARCH = CompiledCode("spieltisch_games.four_in_a_row")


def choose(sight: Sight[State]) -> str | None:
    if sight.level == "strong" and SEARCH.is_ready(sight):
        from spieltisch_games.four_in_a_row.compiled.analysis import analyse

        return analyse(sight)[0].column
    return None


def appraise(sight: Sight[State], played: Move) -> Appraisal | None:
    if SEARCH.is_ready(sight):
        from spieltisch_games.four_in_a_row.compiled.verdict import judge

        return judge(sight, played[0])
    return None
