"""Logic grids: a story, a few clues, and a grid in which to work out who goes with what."""

from spieltisch import Move, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.logic_grid.rules import Rules, State
from spieltisch_games.logic_grid.scene import draw


class LogicGrid(Rules):
    id = "logic-grid"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, self.options, playing=viewer.on_turn)

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        """Two items by name stand for their cell: `cross pebble mail-boat`."""
        named = {
            word.lower().replace(" ", "-"): item for item, label in enumerate(view.labels) for word in label
        }
        if len(move) < 2 or not named.keys() >= set(move[-2:]):
            return None
        cell = view.triangle.cell_of(named[move[-2]], named[move[-1]])
        return None if cell is None else (*move[:-2], view.triangle.names[cell])


@hookimpl
def spieltisch_games() -> list[type[LogicGrid]]:
    return [LogicGrid]
