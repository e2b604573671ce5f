"""Racetrack: one lap on squared paper, in cars that keep their momentum."""

from spieltisch import Sight, Viewer, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.racetrack.bot import CAREFUL, LEVELS, steer
from spieltisch_games.racetrack.rules import Rules, State
from spieltisch_games.racetrack.scene import draw


class Racetrack(Rules):
    id = "racetrack"
    seats = (1, 6)
    endless = True

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(view, viewer, self.outcome(view))

    def timeout_move(self, view: State, seat: int) -> str:
        return steer(view, seat, CAREFUL)

    def finish(self, state: State, seat: int) -> str:
        return steer(state, seat, CAREFUL)

    def bot(self, sight: Sight[State]) -> str:
        return steer(sight.view, sight.seat, LEVELS[sight.level])


@hookimpl
def spieltisch_games() -> list[type[Racetrack]]:
    return [Racetrack]
