"""Racetrack: one lap on squared paper, in cars that keep their momentum."""

from spieltisch import Appraisal, Move, Sight, Viewer, Worth, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.racetrack.bot import CAREFUL, LEVELS, TOLERANCE, rounds_to_finish, steer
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

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal:
        digits = dict.fromkeys((played[0], self.bot(sight)))
        own, *others = (
            Worth(((digit,),), -rounds_to_finish(sight.view, sight.seat, digit)) for digit in digits
        )
        return Appraisal(own, others, "evaluation", TOLERANCE)


@hookimpl
def spieltisch_games() -> list[type[Racetrack]]:
    return [Racetrack]
