"""Ten Phases: lay ten combinations of sets and runs, one a round."""

from spieltisch import Move, Sight, Viewer, hookimpl
from spieltisch.kits.drafts import lay_move
from spieltisch.scene import Scene
from spieltisch_games.ten_phases.bot import choose, discard
from spieltisch_games.ten_phases.rules import Rules, against
from spieltisch_games.ten_phases.scene import SceneBuilder
from spieltisch_games.ten_phases.state import State


class TenPhases(Rules):
    id = "ten-phases"
    seats = (2, 6)
    category = "cards"
    minutes = 60
    peers = "dealt"

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return SceneBuilder(self, view, viewer.seat).scene()

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        return view.draft(seat).longhand(move)

    def timeout_move(self, view: State, seat: int) -> Move:
        if view.step == "draw":
            return ("draw",)
        draft = view.draft(seat)
        if draft.touched and not against(view, seat, draft.groups):
            return lay_move(draft.groups)
        return discard(self, view, seat)

    def clock_share(self, view: State, seat: int) -> float | None:
        return 1 if view.step == "draw" else None

    def bot(self, sight: Sight[State]) -> Move:
        return choose(self, sight)

    def bot_pace(self, view: State, seat: int, level: str) -> float:
        return 0.7


@hookimpl
def spieltisch_games() -> list[type[TenPhases]]:
    return [TenPhases]
