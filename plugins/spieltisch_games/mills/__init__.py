"""Mills: line up three stones to take one of the other side's, until only two are left."""

from spieltisch import Viewer, hookimpl
from spieltisch.kits.cells import EMPTY
from spieltisch.scene import Scene
from spieltisch_games.mills.points import MILLS, NEIGHBOURS
from spieltisch_games.mills.rules import Rules, State, stones
from spieltisch_games.mills.scene import draw

_WHITE_LEAD = {"00.": 2, "0.0": 2, ".00": 2, "000": 3, "11.": -2, "1.1": -2, ".11": -2, "111": -3}


class Mills(Rules):
    id = "mills"
    seats = (2, 2)
    minutes = 15
    aliases = {name: {"double_mill": 2, "safe_mills": True} for name in ("mühle", "muehle")}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, viewer.seat or 0, self.moves(view, view.turn) if viewer.on_turn else [])

    def evaluate(self, state: State, seat: int) -> float:
        """Stones first, then mills and pairs that could become one, then room to move."""
        cells = state.cells
        lead = 20 * (stones(state, 0) - stones(state, 1) + (-state.takes if state.turn else state.takes))
        lead += sum([_WHITE_LEAD.get(cells[a] + cells[b] + cells[c], 0) for a, b, c in MILLS])
        room = [
            cells[near] for point, stone in enumerate(cells) if stone == EMPTY for near in NEIGHBOURS[point]
        ]
        lead += room.count("0") - room.count("1")
        return 0.5 + (-lead if seat else lead) / 600


@hookimpl
def spieltisch_games() -> list[type[Mills]]:
    return [Mills]
