"""Skat: one plays alone against two, by the International Skat Order."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.skat import bot
from spieltisch_games.skat.rules import Rules
from spieltisch_games.skat.scene import SkatTable
from spieltisch_games.skat.state import State


class Skat(Rules):
    id = "skat"
    seats = (3, 4)
    minutes = 20
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return SkatTable(self, view, viewer.seat).scene()

    def bot(self, sight: Sight[State]) -> str | Move:
        return self.answer(sight.view, sight.seat) or bot.choose(self, sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(self, sight, played)


@hookimpl
def spieltisch_games() -> list[type[Skat]]:
    return [Skat]
