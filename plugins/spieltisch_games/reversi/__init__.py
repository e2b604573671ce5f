"""Reversi: enclose lines of the other colour to turn them over, and end with more discs."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.reversi.rules import Rules, State
from spieltisch_games.reversi.scene import draw


class Reversi(Rules):
    id = "reversi"
    seats = (2, 2)
    minutes = 15
    aliases = {"farbduell": {}}
    words = {"g": {"size": 10}, "p": {"start": "parallel"}}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self.grid, view, self.moves(view, view.turn) if viewer.on_turn else [])

    def evaluate(self, state: State, seat: int) -> float:
        return 0.5 + self.lines.advantage(state.cells, seat) / 1000


@hookimpl
def spieltisch_games() -> list[type[Reversi]]:
    return [Reversi]
