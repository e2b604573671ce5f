"""Backgammon: race fifteen checkers home and off the board, and hit those that stand alone."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.backgammon import bot
from spieltisch_games.backgammon.rules import Rules, State
from spieltisch_games.backgammon.scene import draw


class Backgammon(Rules):
    id = "backgammon"
    seats = (2, 2)
    minutes = 15
    move_seconds = 60

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self, view, viewer.seat, viewer.on_turn)

    def timeout_move(self, view: State, seat: int) -> Move:
        return bot.sound_move(view)

    def bot(self, sight: Sight[State]) -> Move:
        return bot.choose(sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(sight, played)


@hookimpl
def spieltisch_games() -> list[type[Backgammon]]:
    return [Backgammon]
