"""Snake: steer an ever longer snake to the rings, and never into itself."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.snake.rules import Rules, State
from spieltisch_games.snake.scene import draw


class Snake(Rules):
    id = "snake"
    seats = (1, 1)
    minutes = 3

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, self.pace(view), walled=self.walled, playing=viewer.seat is not None)


@hookimpl
def spieltisch_games() -> list[type[Snake]]:
    return [Snake]
