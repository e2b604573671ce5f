"""The rules of dots and boxes."""

import re
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY, placed
from spieltisch.kits.turns import next_seat
from spieltisch_games.dots_and_boxes.paper import Paper, paper_of

_TWO_DOTS = re.compile(r"([a-z]\d+)[- ]?([a-z]\d+)")


class Size(Options, frozen=True):
    size: Literal[5, 7, 9] = 5


class State(Struct, frozen=True):
    lines: str
    """The level lines row by row, then the upright ones: the seat that drew each, or a dot."""
    boxes: str
    """Row by row: the seat that closed each, or a dot."""
    turn: int = 0
    last: int | None = None
    gone: tuple[int, ...] = ()


class Rules(Game[State, Size]):
    @cached_property
    def paper(self) -> Paper:
        return paper_of(self.options.size)

    def setup(self, ctx: Context) -> State:
        return State(EMPTY * len(self.paper.ends), EMPTY * len(self.paper.sides))

    def moves(self, view: State, seat: int) -> list[Move]:
        return [(name,) for name, drawn in zip(self.paper.names, view.lines, strict=True) if drawn == EMPTY]

    def shorthand(self, view: State, seat: int, move: Move) -> str | None:
        """The two dots may come in either order, with a space or nothing between them."""
        dots = _TWO_DOTS.fullmatch(" ".join(move))
        names = (f"{dots[1]}-{dots[2]}", f"{dots[2]}-{dots[1]}") if dots else ()
        return next((name for name in names if name in self.paper.by_name), None)

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        return t("refusal.drawn" if " ".join(move) in self.paper.by_name else "refusal.no_line")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        line = self.paper.by_name[move[0]]
        lines, boxes = placed(state.lines, line, str(seat)), state.boxes
        closed = [
            box
            for box in self.paper.beside[line]
            if all(lines[side] != EMPTY for side in self.paper.sides[box])
        ]
        for box in closed:
            boxes = placed(boxes, box, str(seat))
        ctx.say("closed" if closed else "drew", seat=seat, line=move[0], count=len(closed))
        turn = seat if closed else next_seat(seat, self.seat_count, state.gone)
        return State(lines, boxes, turn, line, state.gone)

    def leave(self, state: State, seat: int, ctx: Context) -> State:
        gone = (*state.gone, seat)
        turn = next_seat(seat, self.seat_count, gone) if state.turn == seat else state.turn
        return replace(state, turn=turn, gone=gone)

    def outcome(self, state: State) -> Outcome | None:
        return None if EMPTY in state.boxes else replace(self.standing(state), reason=t("outcome.full"))

    def standing(self, state: State) -> Outcome:
        scores = tuple(state.boxes.count(str(seat)) for seat in range(self.seat_count))
        return Outcome.by_scores(scores, gone=state.gone)
