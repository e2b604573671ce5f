"""Seesaw: drop weighted balls onto four seesaws, and line up their colours before a column overflows."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.seesaw.rules import Rules
from spieltisch_games.seesaw.scene import draw
from spieltisch_games.seesaw.stacks import State


class Seesaw(Rules):
    id = "seesaw"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, playing=viewer.on_turn)


@hookimpl
def spieltisch_games() -> list[type[Seesaw]]:
    return [Seesaw]
