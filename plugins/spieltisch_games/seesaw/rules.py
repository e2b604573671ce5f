"""The rules of the seesaw game."""

from msgspec.structs import replace

from spieltisch import Context, Feat, Move, Options, Outcome, Secret, Text, t
from spieltisch.kits.arcade import SoloGame
from spieltisch.kits.tuples import put
from spieltisch_games.seesaw.stacks import COLUMNS, HEART, TOWER, Ball, Flight, State, clearing, tower

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange", "teal", "pink")
NAMES = tuple("12345678")
BALLS_A_LEVEL = 50


def level_of(number: int) -> int:
    """Of the ball with this number, counted from 0."""
    return number // BALLS_A_LEVEL + 1


def distance(difference: int, ball: Ball) -> int:
    return max(1, difference - ball.weight // 2)


class Rules(SoloGame[State, Options]):
    def setup(self, ctx: Context) -> State:
        return State((_new_ball(0, ctx), _new_ball(1, ctx)), _crane(3))

    def moves(self, view: State, seat: int) -> tuple[str, ...]:
        return (*NAMES, "drop")

    def notes(self, view: State, seat: int) -> tuple[str, ...]:
        return "left", "right"

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        return t("refusal.column")

    def apply_note(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        column = state.crane.value + (1 if move == ("right",) else -1)
        return replace(state, crane=_crane(min(max(column, 0), COLUMNS - 1)))

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        column = state.crane.value if move == ("drop",) else NAMES.index(move[0])
        ctx.log_as(NAMES[column])
        if column != state.crane.value:
            ctx.show(state := replace(state, crane=_crane(column)), 0.16)
        ball, waiting = state.waiting[0], (state.waiting[1], _new_ball(state.dropped + 2, ctx))
        ctx.say("dropped", tone=ball.colour, weight=ball.weight, column=NAMES[column])
        state = replace(state, waiting=waiting, dropped=state.dropped + 1, gained=0, chain=0)
        state = _settle(_land(state, column, ball, ctx), ctx)
        if state.dropped % BALLS_A_LEVEL == 0:
            ctx.say("level", number=level_of(state.dropped))
        return state

    def outcome(self, state: State) -> Outcome | None:
        if all(state.room(column) >= 0 for column in range(COLUMNS)):
            return None
        return replace(self.standing(state), reason=t("outcome.overflow", points=state.points))

    def standing(self, state: State) -> Outcome:
        return Outcome((2,), (state.points,))

    def feat(self, state: State) -> Feat | None:
        return Feat("points", state.points, "points") if self.outcome(state) else None


def _crane(column: int) -> Secret[int]:
    return Secret(column, 0, private=True)


def _new_ball(number: int, ctx: Context) -> Ball:
    level = level_of(number)
    return Ball(number, ctx.pick(COLOURS[: level + 3]), ctx.roll(level + 3))


def _land(state: State, column: int, ball: Ball, ctx: Context) -> State:
    state = replace(state, stacks=put(state.stacks, column, (*state.stacks[column], ball)), flight=None)
    ctx.show(state, 0.26)
    return state


def _settle(state: State, ctx: Context) -> State:
    """Seesaws tilt first, then rows clear, then towers merge, until all is at rest."""
    flown: set[int] = set()
    while True:
        if (column := _rising(state)) is not None:
            state = _tilt(state, column, flown, ctx)
        elif balls := clearing(state):
            state = _clear(state, balls, ctx)
        elif found := tower(state):
            state = _merge(state, *found, ctx)
        else:
            return state


def _lift(state: State, column: int) -> int:
    own, other = state.weight(column), state.weight(column ^ 1)
    return 1 + (own < other) - (own > other)


def _rising(state: State) -> int | None:
    return next((column for column in range(COLUMNS) if _lift(state, column) > state.lifts[column]), None)


def _tilt(state: State, column: int, flown: set[int], ctx: Context) -> State:
    """No ball flies twice in a move, so two seesaws cannot play catch for ever."""
    lift, stack = _lift(state, column), state.stacks[column]
    state = replace(state, lifts=put(put(state.lifts, column, lift), column ^ 1, 2 - lift))
    ctx.show(state, 0.2)
    if lift < 2 or not stack or stack[-1].id in flown:
        return state
    flown.add((ball := stack[-1]).id)
    way = -1 if column % 2 else 1
    target = column + way * distance(state.weight(column ^ 1) - state.weight(column), ball)
    state = replace(state, stacks=put(state.stacks, column, stack[:-1]))
    ctx.show(replace(state, flight=Flight(ball, column + way / 2)), 0.2)
    if not 0 <= target < COLUMNS:
        ctx.show(replace(state, flight=Flight(ball, 3.5 + 4 * way)), 0.25)
        ball = Ball(ball.id, HEART, 0, ball.laps + 1)
        ctx.show(replace(state, flight=Flight(ball, 3.5 - 4 * way)), 0.2)
    ctx.say("thrown" if 0 <= target < COLUMNS else "heart", column=NAMES[target % COLUMNS])
    ctx.show(replace(state, flight=Flight(ball, target % COLUMNS)), 0.25)
    return _land(state, target % COLUMNS, ball, ctx)


def _clear(state: State, balls: list[Ball], ctx: Context) -> State:
    gain = len(balls) * sum(ball.weight for ball in balls) * (state.chain + 1)
    ctx.say("cleared", count=len(balls), points=gain)
    state = replace(state, points=state.points + gain, gained=state.gained + gain, chain=state.chain + 1)
    ctx.show(replace(state, marked=tuple(ball.id for ball in balls)), 0.35)
    stacks = tuple(tuple(ball for ball in stack if ball not in balls) for stack in state.stacks)
    ctx.show(state := replace(state, stacks=stacks), 0.25)
    return state


def _merge(state: State, column: int, first: int, colour: str, ctx: Context) -> State:
    stack = state.stacks[column]
    five = stack[first : first + TOWER]
    heavy = Ball(five[0].id, colour, sum(ball.weight for ball in five))
    ctx.say("merged", weight=heavy.weight)
    ctx.show(replace(state, marked=tuple(ball.id for ball in five)), 0.35)
    stacks = put(state.stacks, column, (*stack[:first], heavy, *stack[first + TOWER :]))
    ctx.show(state := replace(state, stacks=stacks), 0.25)
    return state
