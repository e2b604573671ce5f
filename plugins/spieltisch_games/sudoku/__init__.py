"""Sudoku, on puzzles that are proven to have one solution and to need no guess."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.sudoku.rules import Rules, State
from spieltisch_games.sudoku.scene import draw


class Sudoku(Rules):
    id = "sudoku"
    seats = (1, 1)
    category = "puzzle"
    minutes = 15
    endless = True

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view)


@hookimpl
def spieltisch_games() -> list[type[Sudoku]]:
    return [Sudoku]
