"""Ludo: bring four pieces round the board and home, and send the others back on the way."""

from spieltisch import Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.ludo import bot
from spieltisch_games.ludo.rules import ROLL, Rules, State
from spieltisch_games.ludo.scene import draw


class Ludo(Rules):
    id = "ludo"
    seats = (2, 4)
    minutes = 30

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self, view, viewer)

    def timeout_move(self, view: State, seat: int) -> str:
        return bot.best_piece(self, view, bot.LEVELS["normal"]) if view.rolled else ROLL

    def bot(self, sight: Sight[State]) -> str:
        return bot.choose(self, sight) if sight.view.rolled else ROLL


@hookimpl
def spieltisch_games() -> list[type[Ludo]]:
    return [Ludo]
