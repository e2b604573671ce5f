"""Schafkopf: Bavaria's game, with the called ace, Wenz and Solo."""

from spieltisch import Appraisal, Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.schafkopf import bot
from spieltisch_games.schafkopf.rules import Rules
from spieltisch_games.schafkopf.scene import SchafkopfTable
from spieltisch_games.schafkopf.state import State


class Schafkopf(Rules):
    id = "schafkopf"
    seats = (4, 4)
    minutes = 25
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return SchafkopfTable(self, view, viewer.seat).scene()

    def timeout_call(self, view: State, seat: int) -> str | Move:
        return "pass" if ("pass",) in self.calls(view, seat) else bot.call(self, view, seat)

    def bot(self, sight: Sight[State]) -> str | Move:
        return self.answer(sight.view, sight.seat) or bot.choose(self, sight)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        return bot.appraise(self, sight, played)


@hookimpl
def spieltisch_games() -> list[type[Schafkopf]]:
    return [Schafkopf]
