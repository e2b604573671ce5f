"""Sumito: shove the other side's marbles over the edge of a hexagon."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.sumito.bot import appraise, best_move, choose
from spieltisch_games.sumito.rules import Rules, State
from spieltisch_games.sumito.scene import draw


class Sumito(Rules):
    id = "sumito"
    seats = (2, 2)
    minutes = 25

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, viewer.seat == 1, viewer.on_turn)

    def timeout_move(self, view: State, seat: int) -> Move:
        return best_move(view, depth=2)

    def bot(self, sight: Sight[State]) -> Move:
        return choose(sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal:
        return appraise(sight.view, played)


@hookimpl
def spieltisch_games() -> list[type[Sumito]]:
    return [Sumito]
