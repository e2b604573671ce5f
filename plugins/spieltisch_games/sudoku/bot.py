"""Bots work the solution out from the givens. Their level is their care, their cunning and their pace."""

from functools import lru_cache

from spieltisch import Move, Sight
from spieltisch_games.sudoku.rules import Rules, State
from spieltisch_games.sudoku.sheet import DIGITS, EMPTY, GRID, PEERS

SLIPS = {"easy": 0.12, "normal": 0.04, "strong": 0.0}
"""How often a bot guesses, where the sheet leaves a choice."""
RACE_PACE = {"easy": 36, "normal": 20, "strong": 11}
"""In usual pauses of a bot: about 25, 14 and 8 seconds a digit."""


def choose(game: Rules, sight: Sight[State]) -> Move:
    view, rng = sight.view, sight.rng
    sheet = game.sheet(view, sight.seat)
    taken = {cell for player in view.players for cell in player.cells}

    def worth(cell: int) -> float:
        if sight.level == "easy":
            return 0
        if game.racing:
            return cell not in taken
        gaps = sheet.gaps(cell)
        # A unit that is left with one gap is a present for the next player.
        return gaps.count(1) - (gaps.count(2) / 4 if sight.level == "strong" and 1 not in gaps else 0)

    cell = max(rng.sample(sheet.empty, len(sheet.empty)), key=worth)
    if rng.random() < SLIPS[sight.level]:
        return GRID.names[cell], rng.choice(sheet.candidates(cell))
    return GRID.names[cell], _solution(view.givens)[cell]


@lru_cache(maxsize=16)
def _solution(givens: str) -> str:
    candidates = {
        cell: frozenset(DIGITS) - {givens[peer] for peer in PEERS[cell]}
        for cell in GRID.cells
        if givens[cell] == EMPTY
    }
    found = _search(candidates) or {}
    return "".join(found.get(cell, given) for cell, given in enumerate(givens))


def _search(candidates: dict[int, frozenset[str]]) -> dict[int, str] | None:
    if not candidates:
        return {}
    cell = min(candidates, key=lambda other: len(candidates[other]))
    for digit in candidates[cell]:
        rest = {
            other: digits - {digit} if other in PEERS[cell] else digits
            for other, digits in candidates.items()
            if other != cell
        }
        if (found := _search(rest)) is not None:
            return {**found, cell: digit}
    return None
