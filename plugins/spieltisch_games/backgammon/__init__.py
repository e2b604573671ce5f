"""Backgammon: race fifteen checkers home and off the board, and hit those that stand alone."""

from spieltisch import Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.backgammon.bot import best_step, choose
from spieltisch_games.backgammon.rules import DONE, Rules, State, as_move
from spieltisch_games.backgammon.scene import draw


class Backgammon(Rules):
    id = "backgammon"
    seats = (2, 2)
    minutes = 15
    move_seconds = 60

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, viewer.seat, viewer.on_turn)

    def timeout_move(self, view: State, seat: int) -> Move:
        return as_move(best_step(view.tried)) if view.tried.movable else (DONE,)

    def bot(self, sight: Sight[State]) -> Move:
        return as_move(choose(sight)) if sight.view.tried.movable else (DONE,)


@hookimpl
def spieltisch_games() -> list[type[Backgammon]]:
    return [Backgammon]
