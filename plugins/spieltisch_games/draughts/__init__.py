"""Draughts: jump over the other side's pieces until none is left that can move."""

from spieltisch import Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.draughts.rules import Rules, State
from spieltisch_games.draughts.scene import draw

_WHITE_GUARDS, _BLACK_GUARDS = slice(56, None), slice(8)
_WHITE_RAIDERS, _BLACK_RAIDERS = slice(24), slice(40, None)


class Draughts(Rules):
    id = "draughts"
    seats = (2, 2)
    open_picks = True
    minutes = 20
    aliases = {"dame": {"kings_first": True, "huffing": True}}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        must_capture = viewer.on_turn and bool(self.due_captures(view.cells, view.turn))
        return draw(view, viewer.seat == 1, viewer.on_turn, must_capture)

    def evaluate(self, state: State, seat: int) -> float:
        cells = state.cells
        white = 10 * cells.count("w") + 28 * cells.count("W")
        black = 10 * cells.count("b") + 28 * cells.count("B")
        white += cells[_WHITE_GUARDS].count("w") + cells[_WHITE_RAIDERS].count("w")
        black += cells[_BLACK_GUARDS].count("b") + cells[_BLACK_RAIDERS].count("b")
        # A share, so that the side that leads is glad to exchange pieces.
        return ((black if seat else white) + 20) / (white + black + 40)


@hookimpl
def spieltisch_games() -> list[type[Draughts]]:
    return [Draughts]
