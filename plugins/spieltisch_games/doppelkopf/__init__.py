"""Doppelkopf: two against two, and at first nobody knows who is whose partner."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.doppelkopf import bot
from spieltisch_games.doppelkopf.rules import Rules
from spieltisch_games.doppelkopf.scene import DoppelkopfTable
from spieltisch_games.doppelkopf.state import State


class Doppelkopf(Rules):
    id = "doppelkopf"
    seats = (4, 5)
    minutes = 35
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return DoppelkopfTable(self, view, viewer.seat).scene()

    def timeout_call(self, view: State, seat: int) -> str | Move:
        return {"reserve": "healthy", "take": "pass"}.get(view.phase) or bot.call(self, view, seat)

    def bot(self, sight: Sight[State]) -> str | Move:
        return self.answer(sight.view, sight.seat) or bot.choose(self, sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(self, sight, played)


@hookimpl
def spieltisch_games() -> list[type[Doppelkopf]]:
    return [Doppelkopf]
