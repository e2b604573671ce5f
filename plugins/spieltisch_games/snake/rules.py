"""The rules of snake."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import AWAY, Context, Feat, Options, Outcome, t
from spieltisch.kits.arcade import OPPOSITE, WAYS, RealTimeGame
from spieltisch.kits.grid import square_grid

SIDE = 20
SHEET = square_grid(SIDE, SIDE)
STEP = 200
"""The way from one square to the next. At 20 ticks a second, a pace of 50 is five squares a second."""
PACES = {"easy": (50, 0, 50), "medium": (60, 1, 110), "hard": (85, 2, 150)}
"""At the start, more for each ring, and at most."""
KEPT_TURNS = 2
BIG_EVERY = 5
BIG_POINTS = 5
STEPS_A_POINT = 8
"""The big ring loses a point after so many squares, so it is as easy to reach at any speed."""


class Level(Options, frozen=True):
    level: Literal["easy", "medium", "hard"] = "easy"


class State(Struct, frozen=True):
    body: tuple[int, ...]
    """From the head, which is on its way into its square."""
    ring: int | None
    heading: str = "right"
    along: int = STEP
    """How much of that way lies behind it."""
    vacated: int | None = None
    """The square that the tail is leaving."""
    turns: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    big: int | None = None
    big_steps: int = 0
    rings: int = 0
    points: int = 0
    phase: Literal["ready", "crawling", "paused", "bitten", "crashed", "full"] = "ready"

    @property
    def big_worth(self) -> int:
        return -(-self.big_steps // STEPS_A_POINT)

    @property
    def over(self) -> bool:
        return self.phase in ("bitten", "crashed", "full")


class Rules(RealTimeGame[State, Level]):
    keys = (*WAYS, "pause", "go")

    @property
    def walled(self) -> bool:
        return self.options.level != "easy"

    def pace(self, state: State) -> int:
        first, gain, most = PACES[self.options.level]
        return min(first + gain * state.rings, most)

    def setup(self, ctx: Context) -> State:
        body = tuple(SIDE * 10 + x for x in range(6, 1, -1))
        return State(body, _free_square(ctx, *body))

    def tick(self, state: State, held: Sequence[Sequence[str]], ctx: Context) -> State:
        keys = tuple(held[0])
        pressed = [key for key in keys if key not in state.held]
        state = replace(state, held=keys)
        if AWAY in keys or "pause" in pressed:
            return replace(state, phase="paused") if state.phase == "crawling" else state
        if state.phase == "paused":
            return replace(state, phase="crawling") if "go" in pressed else state
        if state.phase == "ready" and not pressed:
            return state
        state = replace(state, phase="crawling", turns=_steer(state, pressed))
        along = state.along + self.pace(state)
        return replace(state, along=along) if along <= STEP else self._step(state, along - STEP, ctx)

    def _step(self, state: State, along: int, ctx: Context) -> State:
        heading = state.turns[0] if state.turns else state.heading
        state = replace(state, heading=heading, turns=state.turns[1:], along=STEP)
        (x, y), (dx, dy) = SHEET.xy(state.body[0]), WAYS[heading]
        if self.walled and SHEET.at(x + dx, y + dy) is None:
            return replace(state, phase="crashed")
        head = (y + dy) % SIDE * SIDE + (x + dx) % SIDE
        grows = head in (state.ring, state.big)
        rest = state.body if grows else state.body[:-1]
        if head in rest:
            return replace(state, phase="bitten")
        state = replace(state, body=(head, *rest), along=along, vacated=None if grows else state.body[-1])
        state = _age_big_ring(state, ctx)
        return _eat_ring(state, ctx) if head == state.ring else state

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        reason = t(f"outcome.{state.phase}", points=t("points", count=state.points))
        return Outcome((1 if state.phase == "full" else 2,), (state.points,), reason)

    def feat(self, state: State) -> Feat | None:
        return Feat(self.options.level, state.points, "points") if state.over else None


def _steer(state: State, pressed: list[str]) -> tuple[str, ...]:
    """Each turn is judged by the one before it, so that two quick ones cannot reverse the snake."""
    turns = state.turns
    for way in pressed:
        last = turns[-1] if turns else state.heading
        if way in WAYS and way not in (last, OPPOSITE[last]) and len(turns) < KEPT_TURNS:
            turns += (way,)
    return turns


def _age_big_ring(state: State, ctx: Context) -> State:
    if state.big == state.body[0]:
        ctx.say("big", count=state.big_worth)
        return replace(state, points=state.points + state.big_worth, big=None, big_steps=0)
    left = max(state.big_steps - 1, 0)
    return replace(state, big=state.big if left else None, big_steps=left)


def _eat_ring(state: State, ctx: Context) -> State:
    state = replace(state, rings=state.rings + 1, points=state.points + 1)
    if (ring := _free_square(ctx, *state.body, state.big)) is None:
        # The last free square may be the big ring's, which then turns into an ordinary one.
        phase = state.phase if state.big is not None else "full"
        return replace(state, ring=state.big, big=None, big_steps=0, phase=phase)
    if state.rings % BIG_EVERY or (big := _free_square(ctx, *state.body, ring)) is None:
        return replace(state, ring=ring)
    return replace(state, ring=ring, big=big, big_steps=BIG_POINTS * STEPS_A_POINT)


def _free_square(ctx: Context, *taken: int | None) -> int | None:
    free = sorted(set(SHEET.cells).difference(taken))
    return SHEET.by_name[ctx.pick([SHEET.names[cell] for cell in free])] if free else None
