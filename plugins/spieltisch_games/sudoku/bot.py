"""Bots work the digits out from what they see. Their level is their care, their cunning and their pace."""

from spieltisch import Move, Sight
from spieltisch_games.sudoku.rules import Rules
from spieltisch_games.sudoku.solving import possible_digits
from spieltisch_games.sudoku.state import State

SLIPS = {"easy": 0.12, "normal": 0.04, "strong": 0.0}
"""How often a bot guesses, where the sheet leaves a choice."""
RACE_PACE = {"easy": 36, "normal": 20, "strong": 11}
"""In usual pauses of a bot: about 25, 14 and 8 seconds a digit."""


def choose(game: Rules, sight: Sight[State]) -> Move:
    view, layout, rng = sight.view, sight.view.layout, sight.rng
    sheet = game.sheet(view, sight.seat)
    taken = {cell for player in view.players for cell in player.cells}

    def worth(cell: int) -> float:
        if sight.level == "easy":
            return 0
        if game.racing:
            return cell not in taken
        gaps = sheet.gaps(layout, cell)
        # A unit that is left with one gap is a present for the next player.
        return gaps.count(1) - (gaps.count(2) / 4 if sight.level == "strong" and 1 not in gaps else 0)

    possible = possible_digits(layout, view.givens, sheet)
    cell = max(rng.sample(sheet.empty, len(sheet.empty)), key=lambda one: (-len(possible[one]), worth(one)))
    slips = rng.random() < SLIPS[sight.level]
    return layout.grid.names[cell], rng.choice(sheet.candidates(layout, cell) if slips else possible[cell])
