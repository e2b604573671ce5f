"""Tile Rummy: lay groups and runs, and rebuild the table until your rack is empty."""

from spieltisch import Move, Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.tile_rummy.bot import choose
from spieltisch_games.tile_rummy.rules import Rules, State
from spieltisch_games.tile_rummy.scene import SceneBuilder


class TileRummy(Rules):
    id = "tile-rummy"
    seats = (2, 4)
    category = "cards"
    minutes = 30
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return SceneBuilder(self, view, viewer.seat).scene()

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        return view.draft().longhand(move) if seat == view.turn else None

    def timeout_move(self, view: State, seat: int) -> str:
        return view.idle_move

    def bot(self, sight: Sight[State]) -> Move:
        return choose(sight)


@hookimpl
def spieltisch_games() -> list[type[TileRummy]]:
    return [TileRummy]
