"""The rules of racetrack. A move is a digit, placed as on a number pad."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import Context, Feat, Game, Move, Options, Outcome, Text, ranked, t
from spieltisch.kits.tuples import put
from spieltisch_games.racetrack.layout import new_track
from spieltisch_games.racetrack.track import FINE, Course, Spot, Track, course_of

STEERING = {str(digit + 1): (digit % 3 - 1, 1 - digit // 3) for digit in range(9)}
FINISHED = 2
"""The cars start in front of the line, so a lap crosses it twice."""
TRAIL = 60


class Car(Struct, frozen=True):
    trail: tuple[Spot, ...]
    """The latest points. The car stands on the last."""
    step: Spot = (0, 0)
    crossings: int = 0
    """Of the line: forwards less backwards."""
    gravel: int = 0
    """The rounds that it has yet to sit out."""
    wreck: Spot | None = None
    """In tenths: where its latest step hit the wall."""

    @property
    def spot(self) -> Spot:
        return self.trail[-1]

    def aim(self, digit: str) -> Spot:
        (x, y), (dx, dy), (more_x, more_y) = self.spot, self.step, STEERING[digit]
        return x + dx + more_x, y + dy + more_y


class State(Struct, frozen=True):
    track: Track
    cars: tuple[Car, ...]
    turn: int = 0
    round: int = 1
    over: bool = False
    gone: tuple[int, ...] = ()


def speed(step: Spot) -> int:
    return max(abs(step[0]), abs(step[1]))


def occupied(state: State, seat: int) -> set[Spot]:
    return {car.spot for other, car in enumerate(state.cars) if other != seat and other not in state.gone}


def open_digits(state: State, seat: int) -> list[str]:
    """A step into the wall is open even if it aims at a car, as it never gets there."""
    car, taken, course = state.cars[seat], occupied(state, seat), course_of(state.track)
    return [
        digit
        for digit in STEERING
        if car.aim(digit) not in taken or not course.clear(car.spot, car.aim(digit))
    ]


def to_go(course: Course, spot: Spot, crossings: int) -> int:
    """The way to the finish in tenths. Behind the line it is negative."""
    if crossings >= FINISHED:
        return -FINE * course.beyond(spot)
    assert course.lap is not None
    return course.to_line[spot] + (FINISHED - 1 - crossings) * course.lap


def drive(course: Course, car: Car, aim: Spot, taken: Container[Spot]) -> Car:
    x, y = car.spot
    step = dx, dy = aim[0] - x, aim[1] - y
    impact, pace = course.impact(car.spot, aim), speed(step)
    if impact is None:
        spot, car = aim, replace(car, step=step, wreck=None)
    else:
        # The points nearest to the step, one for each unit of speed, as far as they come before the wall.
        passed = [
            (x + (2 * dx * part + pace) // (2 * pace), y + (2 * dy * part + pace) // (2 * pace))
            for part in range(pace)
            if part < impact * pace
        ]
        spot = next(near for near in reversed(passed) if near not in taken and course.clear(car.spot, near))
        wreck = round((x + dx * impact) * FINE), round((y + dy * impact) * FINE)
        car = replace(car, step=(0, 0), gravel=pace // 2, wreck=wreck)
    crossings = car.crossings + course.crossing(car.spot, spot)
    return replace(car, trail=(*car.trail[1 - TRAIL :], spot), crossings=crossings)


class Rules(Game[State, Options]):
    def setup(self, ctx: Context) -> State:
        track = new_track(ctx)
        # Later seats choose their point later, so they get the inner lanes.
        first = (len(track.starts) - self.seat_count) // 2
        lanes = reversed(track.starts[first : first + self.seat_count])
        return State(track, tuple(Car((spot,)) for spot in lanes))

    def moves(self, view: State, seat: int) -> list[str]:
        return open_digits(view, seat)

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        return t("refusal.occupied" if len(move) == 1 and move[0] in STEERING else "refusal.no_digit")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        before = state.cars[seat]
        car = drive(course_of(state.track), before, before.aim(move[0]), occupied(state, seat))
        if car.wreck is None:
            ctx.say("drove" if speed(car.step) else "stands", seat=seat, speed=speed(car.step))
        elif car.gravel and car.crossings < FINISHED:
            ctx.say("crashed", seat=seat, count=car.gravel)
        else:
            ctx.say("scratched", seat=seat)
        if car.crossings >= FINISHED:
            ctx.say("finished", seat=seat)
        return self._pass_on(replace(state, cars=put(state.cars, seat, car)), ctx)

    def _pass_on(self, state: State, ctx: Context) -> State:
        while True:
            if state.turn + 1 < self.seat_count:
                state = replace(state, turn=state.turn + 1)
            elif any(
                car.crossings >= FINISHED for seat, car in enumerate(state.cars) if seat not in state.gone
            ):
                return replace(state, over=True)
            else:
                state = replace(state, turn=0, round=state.round + 1)
            if state.turn not in state.gone:
                car = state.cars[state.turn]
                if not car.gravel:
                    return state
                ctx.say("gravel", seat=state.turn)
                state = replace(state, cars=put(state.cars, state.turn, replace(car, gravel=car.gravel - 1)))

    def leave(self, state: State, seat: int, ctx: Context) -> State | None:
        if self.seat_count - len(state.gone) <= 2:
            return None
        state = replace(state, gone=(*state.gone, seat))
        return self._pass_on(state, ctx) if seat == state.turn else state

    def outcome(self, state: State) -> Outcome | None:
        return (
            replace(self.standing(state), reason=t("outcome.lap", count=state.round)) if state.over else None
        )

    def standing(self, state: State) -> Outcome:
        """The score is the squares beyond the line, negative if short of it. Alone it is the moves."""
        if self.seat_count == 1:
            return Outcome((1 if state.over else 2,), (state.round,))
        ways = [to_go(course_of(state.track), car.spot, car.crossings) for car in state.cars]
        return Outcome(ranked(ways, state.gone), tuple(-way // FINE for way in ways))

    def feat(self, state: State) -> Feat | None:
        """No two tracks are alike, so laps are compared by their squares in a hundred moves."""
        lap = course_of(state.track).lap
        return Feat("pace", 100 * lap // (FINE * state.round), "points") if state.over and lap else None
