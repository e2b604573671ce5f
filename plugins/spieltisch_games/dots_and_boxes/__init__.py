"""Dots and boxes: draw lines between dots, and keep each box that you close."""

from spieltisch import Appraisal, Move, Sight, Viewer, Worth, hookimpl
from spieltisch.scene import Scene
from spieltisch_games.dots_and_boxes.bot import TOLERANCE, Sketch, choose, lead_after
from spieltisch_games.dots_and_boxes.rules import Rules, State
from spieltisch_games.dots_and_boxes.scene import draw


class DotsAndBoxes(Rules):
    id = "dots-and-boxes"
    seats = (2, 4)
    minutes = 10

    def scene(self, view: State, viewer: Viewer) -> Scene:
        return draw(self.paper, view, self.seat_count, viewer.on_turn)

    def timeout_move(self, view: State, seat: int) -> Move:
        return (self.paper.names[Sketch(self.paper, view.lines).careful_lines()[0]],)

    def bot(self, sight: Sight[State]) -> Move:
        duel = self.seat_count - len(sight.view.gone) == 2
        return (self.paper.names[choose(Sketch(self.paper, sight.view.lines), sight.level, duel, sight.rng)],)

    def appraise(self, sight: Sight[State], played: Move) -> Appraisal | None:
        if self.seat_count - len(sight.view.gone) > 2:
            return None
        sketch = Sketch(self.paper, sight.view.lines)
        own, best = (
            Worth((move,), lead_after(sketch, self.paper.by_name[move[0]]))
            for move in (played, self.bot(sight))
        )
        return Appraisal(own, [best], "points", TOLERANCE)


@hookimpl
def spieltisch_games() -> list[type[DotsAndBoxes]]:
    return [DotsAndBoxes]
