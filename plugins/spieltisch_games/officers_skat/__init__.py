"""Officers' Skat: Skat for two, played from piles on the table."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.officers_skat import bot
from spieltisch_games.officers_skat.rules import Rules, State
from spieltisch_games.officers_skat.scene import OfficersTable


class OfficersSkat(Rules):
    id = "officers-skat"
    seats = (2, 2)
    minutes = 20
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return OfficersTable(self, view, viewer.seat).scene()

    def bot(self, sight: Sight[State]) -> str | Move:
        return bot.choose(self, sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(self, sight, played)


@hookimpl
def spieltisch_games() -> list[type[OfficersSkat]]:
    return [OfficersSkat]
