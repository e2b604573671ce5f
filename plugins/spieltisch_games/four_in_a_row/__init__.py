"""Four in a row: drop discs into seven columns until four of yours line up."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.four_in_a_row import bot
from spieltisch_games.four_in_a_row.rules import Rules, State
from spieltisch_games.four_in_a_row.scene import draw


class FourInARow(Rules):
    id = "four-in-a-row"
    seats = (2, 2)
    minutes = 5
    aliases = {"reihfall": {"rows": 7}}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self.grid, view)

    def bot(self, sight: Sight[State]) -> str | None:
        return bot.choose(sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(sight, played)


@hookimpl
def spieltisch_games() -> list[type[FourInARow]]:
    return [FourInARow]
