"""Sudoku, on puzzles that are proven to have one solution and to need no guess."""

from typing import get_args

from spieltisch import Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.sudoku import bot
from spieltisch_games.sudoku.layout import Size, Variant
from spieltisch_games.sudoku.rules import Rules
from spieltisch_games.sudoku.scene import draw
from spieltisch_games.sudoku.state import State


class Sudoku(Rules):
    id = "sudoku"
    seats = (1, 6)
    minutes = 15
    words = {
        **{variant: {"variant": variant} for variant in get_args(Variant)},
        **{f"{size}x{size}": {"size": size} for size in get_args(Size)},
    }

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self, view, viewer.seat)

    def bot(self, sight: Sight[State]) -> Move:
        return bot.choose(self, sight)

    def bot_pace(self, view: State, seat: int, level: str) -> float:
        return bot.RACE_PACE.get(level, bot.RACE_PACE["easy"]) if self.racing else 2


@hookimpl
def spieltisch_games() -> list[type[Sudoku]]:
    return [Sudoku]
