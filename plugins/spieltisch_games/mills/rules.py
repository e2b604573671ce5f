"""The rules of mills. Seat 0 is white."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY, placed, swapped, tags
from spieltisch.kits.repetition import Seen, is_third_time, seen_now
from spieltisch_games.mills.points import NAMES, NEIGHBOURS, POINT, POINTS, mills_at

STONES = 9
FLYING = 3
MOVES_WITHOUT_MILL = 50
PASS = ("pass",)
COLOURS = "01"
SUPPLY = ("abcdefghi", "rstuvwxyz")
"""The tags of the stones that are yet to be placed."""

_SINGLE = [(name,) for name in NAMES]


class Taking(Options, frozen=True):
    double_mill: Literal[1, 2] = 1
    """How many stones a move takes that closes two mills."""
    safe_mills: bool = False
    """A mill protects its stones even when there are no others."""


class State(Struct, frozen=True):
    cells: str = EMPTY * len(POINTS)
    """From 1a to 8c: the seat whose stone stands there, or a dot."""
    in_hand: tuple[int, int] = (STONES, STONES)
    turn: int = 0
    takes: int = 0
    """The stones that the seat on turn has yet to take."""
    quiet: int = 0
    """The moves since the last mill, once all stones are placed."""
    seen: Seen = ()
    tags: str = tags(len(POINTS))
    last: Move = ()
    taken: Move = ()


def stones(state: State, seat: int) -> int:
    return state.cells.count(COLOURS[seat]) + state.in_hand[seat]


class Rules(Game[State, Taking]):
    def setup(self, ctx: Context) -> State:
        return State()

    def moves(self, view: State, seat: int) -> list[Move]:
        cells, mine = view.cells, COLOURS[seat]
        if view.takes:
            return [_SINGLE[point] for point in self._takeable(cells, COLOURS[1 - seat])] or [PASS]
        if view.in_hand[seat]:
            return [move for move, stone in zip(_SINGLE, cells, strict=True) if stone == EMPTY]
        flies = cells.count(mine) == FLYING
        return [
            (NAMES[point], NAMES[to])
            for point, stone in enumerate(cells)
            if stone == mine
            for to in (POINTS if flies else NEIGHBOURS[point])
            if cells[to] == EMPTY
        ]

    def _takeable(self, cells: str, colour: str) -> list[int]:
        theirs = [point for point, stone in enumerate(cells) if stone == colour]
        loose = [point for point in theirs if not mills_at(cells, point)]
        return loose if loose or self.options.safe_mills else theirs

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        return PASS if move == ("p",) else None

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        move = tuple(map(str.lower, move))
        if move == PASS:
            return t("refusal.no_pass")
        if not 1 <= len(move) <= 2 or any(name not in POINT for name in move):
            return t("refusal.not_stuck" if move == ("a",) else "refusal.no_point")
        first, last = view.cells[POINT[move[0]]], view.cells[POINT[move[-1]]]
        if view.takes:
            return t("refusal.protected" if len(move) == 1 and first == COLOURS[1 - seat] else "refusal.take")
        if view.in_hand[seat]:
            return t("refusal.occupied" if len(move) == 1 else "refusal.place")
        if first != COLOURS[seat]:
            return t("refusal.not_yours")
        if len(move) == 1:
            movable = any(offer[0] == move[0] for offer in self.moves(view, seat))
            return t("refusal.whither" if movable else "refusal.blocked")
        return t("refusal.too_far" if last == EMPTY else "refusal.occupied")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if state.takes:
            return self._take(state, seat, move, ctx)
        point, (white, black) = POINT[move[-1]], state.in_hand
        if len(move) == 1:
            cells = placed(state.cells, point, COLOURS[seat])
            ids = placed(state.tags, point, SUPPLY[seat][state.in_hand[seat] - 1])
            white, black = (white, black - 1) if seat else (white - 1, black)
            quiet = 0
            seen = () if white or black else seen_now(cells, 1 - seat)
            ctx.say("placed", seat=seat, point=move[0])
        else:
            cells, ids = (
                swapped(state.cells, POINT[move[0]], point),
                swapped(state.tags, POINT[move[0]], point),
            )
            quiet = state.quiet + 1
            seen = seen_now(cells, 1 - seat, state.seen or seen_now(state.cells, seat))
            ctx.say("moved", seat=seat, start=move[0], end=move[1])
        if closed := len(mills_at(cells, point)):
            ctx.say("mill", seat=seat, count=closed)
            return State(
                cells, (white, black), seat, min(closed, self.options.double_mill), 0, seen, ids, move
            )
        return State(cells, (white, black), 1 - seat, 0, quiet, seen, ids, move)

    def _take(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if move == PASS:
            ctx.say("passed", seat=seat)
            return replace(state, turn=1 - seat, takes=0)
        ctx.say("took", seat=seat, point=move[0])
        cells, takes = placed(state.cells, POINT[move[0]], EMPTY), state.takes - 1
        turn = seat if takes else 1 - seat
        return replace(state, cells=cells, turn=turn, takes=takes, seen=(), taken=state.taken + move)

    def outcome(self, state: State) -> Outcome | None:
        for seat in (0, 1):
            if stones(state, seat) < FLYING:
                return Outcome.won_by(1 - seat, 2, t("outcome.two_left", seat=seat))
        if state.takes or state.in_hand[state.turn]:
            return None
        if _is_shut_in(state.cells, COLOURS[state.turn]):
            return Outcome.won_by(1 - state.turn, 2, t("outcome.blocked", seat=state.turn))
        if is_third_time(state.seen):
            return Outcome.won_by(None, 2, t("outcome.repetition"))
        if state.quiet >= 2 * MOVES_WITHOUT_MILL:
            return Outcome.won_by(None, 2, t("outcome.no_mill"))
        return None


def _is_shut_in(cells: str, colour: str) -> bool:
    return cells.count(colour) > FLYING and not any(
        cells[near] == EMPTY
        for point, stone in enumerate(cells)
        if stone == colour
        for near in NEIGHBOURS[point]
    )
