"""Paint bombs: splash your way through paper walls, and be the last one who is still clean."""

from spieltisch import Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.paint_bombs.bot import choose
from spieltisch_games.paint_bombs.rules import Rules
from spieltisch_games.paint_bombs.scene import draw
from spieltisch_games.paint_bombs.yard import State


class PaintBombs(Rules):
    id = "paint-bombs"
    seats = (2, 4)
    minutes = 6

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, viewer)

    def bot(self, sight: Sight[State]) -> Move:
        return choose(sight.view, sight.seat, sight.level, sight.rng)


@hookimpl
def spieltisch_games() -> list[type[PaintBombs]]:
    return [PaintBombs]
