"""The rules of ludo. A piece's step counts from its own yard: 1 to 40 on the track, 41 to 44 in the goal."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Game, Move, Options, Outcome, Text, ranked, t
from spieltisch.kits.tuples import put
from spieltisch.kits.turns import next_seat

YARD, START, FIELDS, END = 0, 1, 40, 44
PIECES = ("1", "2", "3", "4")
ROLL = "roll"
TRIES = 3

Steps = tuple[int, ...]


class Trip(Struct, frozen=True):
    seat: int
    piece: int
    start: int


class State(Struct, frozen=True):
    steps: tuple[Steps, ...]
    """By seat and piece. A seat that has left has no pieces."""
    turn: int = 0
    die: int = 6
    rolled: bool = False
    """The die is waiting to be used."""
    roller: int | None = None
    throws: int = 0
    misses: int = 0
    """The tries that the seat on turn has used up."""
    last: Trip | None = None
    home: tuple[int, ...] = ()
    """The seats that have finished, in their order."""
    gone: tuple[int, ...] = ()


def on_track(step: int) -> bool:
    return START <= step <= FIELDS


def tries(steps: Steps) -> int:
    return 1 if any(map(on_track, steps)) else TRIES


def target(step: int, die: int) -> int:
    return START if step == YARD else step + die


def obstacle(steps: Steps, piece: int, die: int) -> str | None:
    """Why the piece cannot use this die."""
    step, goal = steps[piece], target(steps[piece], die)
    if step == YARD and die != 6:
        return "needs_six"
    if goal > END:
        return "too_far"
    if goal in steps:
        return "own_piece"
    if any(max(step, FIELDS) < other < goal for other in steps):
        return "no_jumping"
    return None


def movable(steps: Steps, die: int) -> list[int]:
    return [piece for piece in range(len(steps)) if obstacle(steps, piece, die) is None]


class Rules(Game[State, Options]):
    @cached_property
    def corners(self) -> tuple[int, ...]:
        """Each seat's corner of the board, clockwise. Two players sit opposite each other."""
        return (0, 2) if self.seat_count == 2 else tuple(range(self.seat_count))

    def field(self, seat: int, step: int) -> int:
        """A step on the track as a field from 0 to 39, which is the same for all seats."""
        return (self.corners[seat] * FIELDS // 4 + step - START) % FIELDS

    def victim(self, state: State, seat: int, step: int) -> tuple[int, int] | None:
        """The seat and the piece that stand where `seat` would land."""
        if on_track(step):
            for other, steps in enumerate(state.steps):
                theirs = (self.field(seat, step) - self.field(other, START)) % FIELDS + START
                if other != seat and theirs in steps:
                    return other, steps.index(theirs)
        return None

    def setup(self, ctx: Context) -> State:
        return State(((YARD,) * len(PIECES),) * self.seat_count)

    def moves(self, view: State, seat: int) -> list[str]:
        return [PIECES[piece] for piece in movable(view.steps[seat], view.die)] if view.rolled else [ROLL]

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        if not view.rolled:
            return t("refusal.roll_first")
        if len(move) != 1 or move[0] not in PIECES:
            return t("refusal.choose")
        return t(f"refusal.{obstacle(view.steps[seat], PIECES.index(move[0]), view.die)}")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        if move == (ROLL,):
            return self._roll(state, seat, ctx)
        return self._advance(state, seat, PIECES.index(move[0]), ctx)

    def _roll(self, state: State, seat: int, ctx: Context) -> State:
        die = ctx.roll()
        state = replace(state, die=die, roller=seat, throws=state.throws + 1)
        if movable(state.steps[seat], die):
            ctx.say("rolled", seat=seat, die=die)
            return replace(state, rolled=True, misses=0)
        ctx.say("stuck", seat=seat, die=die)
        if die == 6:
            return state
        if state.misses + 1 < tries(state.steps[seat]):
            return replace(state, misses=state.misses + 1)
        return self._pass_on(state)

    def _advance(self, state: State, seat: int, piece: int, ctx: Context) -> State:
        start = state.steps[seat][piece]
        goal = target(start, state.die)
        victim, steps = self.victim(state, seat, goal), put(state.steps[seat], piece, goal)
        state = replace(
            state, steps=put(state.steps, seat, steps), rolled=False, last=Trip(seat, piece, start)
        )
        how = "out" if start == YARD else "arrived" if start <= FIELDS < goal else "moved"
        ctx.say(how, seat=seat, piece=PIECES[piece], count=state.die)
        if victim:
            ctx.show(state, 0.8)
            other, beaten = victim
            ctx.say("captured", seat=seat, other=other)
            state = replace(state, steps=put(state.steps, other, put(state.steps[other], beaten, YARD)))
        if min(steps) > FIELDS:
            ctx.say("finished", seat=seat, number=len(state.home) + 1)
            return self._pass_on(replace(state, home=(*state.home, seat)))
        return state if state.die == 6 else self._pass_on(state)

    def _pass_on(self, state: State) -> State:
        turn = next_seat(state.turn, self.seat_count, state.home + state.gone)
        return replace(state, turn=turn, rolled=False, misses=0)

    def leave(self, state: State, seat: int, ctx: Context) -> State | None:
        if seat in state.home:
            return state
        if self.seat_count - len(state.gone) == 2 and not state.home:
            return None
        state = replace(state, steps=put(state.steps, seat, ()), gone=(*state.gone, seat), last=None)
        return self._pass_on(state) if seat == state.turn else state

    def outcome(self, state: State) -> Outcome | None:
        if len(state.home) + len(state.gone) < self.seat_count - 1:
            return None
        return replace(self.standing(state), reason=t("outcome.home", seat=state.home[0]))

    def standing(self, state: State) -> Outcome:
        places = [
            (0, state.home.index(seat)) if seat in state.home else (1, -sum(steps))
            for seat, steps in enumerate(state.steps)
        ]
        scores = tuple(sum(step > FIELDS for step in steps) for steps in state.steps)
        return Outcome(ranked(places, state.gone), scores)
