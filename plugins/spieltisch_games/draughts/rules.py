"""The rules of draughts. Seat 0 is white, and starts on rows 1 to 3."""

from itertools import pairwise

from msgspec import Struct

from spieltisch import Context, Game, Move, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY, placed, swapped, tags
from spieltisch.kits.repetition import Seen, is_third_time, seen_now
from spieltisch_games.draughts.paths import (
    CROWNING_ROW,
    DARK,
    GRID,
    JUMPED,
    PIECES,
    captures,
    jumps,
    plain_moves,
)

IDLE_KING_MOVES = 25
CELL = GRID.by_name


class Duties(Options, frozen=True):
    kings_first: bool = False
    huffing: bool = False


class State(Struct, frozen=True):
    cells: str
    """Row by row from a8: `w` and `b` are men, `W` and `B` kings."""
    turn: int = 0
    tags: str = tags(64)
    last: Move = ()
    seen: Seen = ()
    """The positions since a man moved or a piece was taken."""
    huffable: tuple[str, ...] = ()
    """The pieces that have just neglected a capture. The seat on turn may remove one."""


class Rules(Game[State, Duties]):
    def setup(self, ctx: Context) -> State:
        rows = "bbb..www"
        return State("".join(rows[cell // 8] if cell in DARK else EMPTY for cell in GRID.cells))

    def due_captures(self, cells: str, seat: int) -> list[Move]:
        """The chains of which the seat has to make one."""
        chains = captures(cells, seat)
        if self.options.kings_first:
            return [chain for chain in chains if cells[CELL[chain[0]]].isupper()] or chains
        return chains

    def moves(self, view: State, seat: int) -> list[Move]:
        cells = view.cells
        if not self.options.huffing:
            return self.due_captures(cells, seat) or list(plain_moves(cells, seat))
        begun = (chain[:end] for chain in captures(cells, seat) for end in range(len(chain), 1, -1))
        return [*((name,) for name in view.huffable), *dict.fromkeys(begun), *plain_moves(cells, seat)]

    def shorthand(self, view: State, seat: int, move: Move) -> Move | None:
        """Naming the last square once more sets the piece down."""
        return move[:-1] if len(move) > 2 and move[-1] == move[-2] else None

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        move = tuple(map(str.lower, move))
        if not move or any(name not in CELL for name in move):
            return t("refusal.not_stuck" if move == ("a",) else "refusal.no_square")
        piece = view.cells[CELL[move[0]]]
        if piece not in PIECES[seat]:
            return t("refusal.not_yours")
        for chain in captures(view.cells, seat):
            if len(move) > len(chain) and move[: len(chain)] == chain:
                crowned = piece.islower() and CELL[chain[-1]] in CROWNING_ROW[seat]
                return t("refusal.crowned" if crowned else "refusal.chain_over", cell=chain[-1])
        if not self.options.huffing and (due := self.due_captures(view.cells, seat)):
            if any(chain[:2] == move[:2] for chain in due):
                return t("refusal.go_on")
            if all(chain[0] != move[0] for chain in due) and jumps(view.cells, seat, CELL[move[0]]):
                return t("refusal.kings_first")
            return t("refusal.must_capture")
        if len(move) == 1:
            movable = any(offer[0] == move[0] for offer in self.moves(view, seat))
            return t("refusal.whither" if movable else "refusal.blocked")
        return t("refusal.king" if piece.isupper() else "refusal.man")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        cells, start, end = state.cells, CELL[move[0]], CELL[move[-1]]
        if len(move) == 1:
            ctx.say("huffed", seat=seat, cell=move[0])
            cells = placed(cells, start, EMPTY)
            return State(cells, seat, state.tags, move, seen_now(cells, seat))

        piece, taken = cells[start], 0
        for here, there in pairwise(move):
            over = JUMPED.get((CELL[here], CELL[there]))
            if over is not None and cells[over] in PIECES[1 - seat]:
                cells, taken = placed(cells, over, EMPTY), taken + 1
        ids = state.tags
        if start != end:
            cells, ids = swapped(cells, start, end), swapped(ids, start, end)
        ctx.say("captured" if taken else "moved", seat=seat, start=move[0], end=move[-1], count=taken)
        huffable = self._neglectful(state.cells, cells, seat, move, taken) if self.options.huffing else ()

        seen: Seen = ()
        if piece.isupper():
            before = () if taken else state.seen or seen_now(state.cells, seat)
            seen = seen_now(cells, 1 - seat, before)
        elif end in CROWNING_ROW[seat]:
            cells = placed(cells, end, piece.upper())
            ctx.say("crowned", seat=seat)
        return State(cells, 1 - seat, ids, move, seen, huffable)

    def _neglectful(self, before: str, after: str, seat: int, move: Move, taken: int) -> tuple[str, ...]:
        """The pieces that should have captured, or gone on capturing, by where they stand now."""
        obliged = [chain[0] for chain in self.due_captures(before, seat)]
        if taken and move[0] in obliged:
            obliged = []
        if taken and jumps(after, seat, CELL[move[-1]]):
            obliged.append(move[0])
        return tuple(dict.fromkeys(move[-1] if name == move[0] else name for name in obliged))

    def outcome(self, state: State) -> Outcome | None:
        cells, seat = state.cells, state.turn
        for side, (man, king) in enumerate(map(tuple, PIECES)):
            if man not in cells and king not in cells:
                return Outcome.won_by(1 - side, 2, t("outcome.none_left", seat=side))
        if not (any(plain_moves(cells, seat)) or captures(cells, seat) or state.huffable):
            return Outcome.won_by(1 - seat, 2, t("outcome.blocked", seat=seat))
        if is_third_time(state.seen):
            return Outcome.won_by(None, 2, t("outcome.repetition"))
        if len(state.seen) > 2 * IDLE_KING_MOVES:
            return Outcome.won_by(None, 2, t("outcome.idle_kings"))
        return None
