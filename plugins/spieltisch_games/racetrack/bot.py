"""Plans a few steps ahead, and never drives faster than it can brake."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch_games.racetrack.rules import (
    FINISHED,
    STEERING,
    State,
    drive,
    occupied,
    open_digits,
    speed,
    to_go,
)
from spieltisch_games.racetrack.track import Spot, course_of


class Level(NamedTuple):
    top_speed: int
    steps: int
    plans: int = 1
    """How many are followed up after each step."""


CAREFUL = Level(2, 1)
LEVELS = {"easy": Level(2, 2, 3), "normal": Level(3, 3, 4), "strong": Level(9, 8, 30)}
TOLERANCE = 2
"""In rounds."""
_LONGEST_LAP = 200


class Plan(NamedTuple):
    to_go: int
    spot: Spot
    step: Spot
    crossings: int
    first: str


def steer(view: State, seat: int, level: Level) -> str:
    course, car, digits = course_of(view.track), view.cars[seat], open_digits(view, seat)
    clear = cache(course.clear)

    def onward(spot: Spot, step: Spot, limit: int) -> list[tuple[str, Spot, Spot]]:
        found = []
        for digit, (more_x, more_y) in STEERING.items():
            new = step[0] + more_x, step[1] + more_y
            if speed(new) <= limit and clear(spot, aim := (spot[0] + new[0], spot[1] + new[1])):
                found.append((digit, aim, new))
        return found

    @cache
    def can_stop(spot: Spot, step: Spot) -> bool:
        return speed(step) <= 1 or any(
            can_stop(aim, new) for _, aim, new in onward(spot, step, speed(step) - 1)
        )

    plans = [Plan(0, car.spot, car.step, car.crossings, "")]
    for _ in range(level.steps):
        further: dict[tuple[Spot, Spot], Plan] = {}
        for plan in plans:
            for digit, aim, step in onward(plan.spot, plan.step, max(level.top_speed, speed(plan.step) - 1)):
                crossings = plan.crossings + course.crossing(plan.spot, aim)
                if (plan.first or digit in digits) and (crossings >= FINISHED or can_stop(aim, step)):
                    way = to_go(course, aim, crossings)
                    further.setdefault((aim, step), Plan(way, aim, step, crossings, plan.first or digit))
        plans = sorted(further.values())[: level.plans] or plans
        if plans[0].crossings >= FINISHED:
            break

    def harm(digit: str) -> tuple[bool, int, int]:
        (x, y), (dx, dy) = STEERING[digit], car.step
        return not clear(car.spot, car.aim(digit)), speed((x + dx, y + dy)), abs(x + dx) + abs(y + dy)

    return plans[0].first or min(digits, key=harm)


def rounds_to_finish(view: State, seat: int, digit: str) -> int:
    """With this step, if the strong bot then has the track to itself."""
    course, car, rounds = course_of(view.track), view.cars[seat], 1
    car = drive(course, car, car.aim(digit), occupied(view, seat))
    while car.crossings < FINISHED and rounds < _LONGEST_LAP:
        rounds += 1 + car.gravel
        digit = steer(State(view.track, (car,)), 0, LEVELS["strong"])
        car = drive(course, replace(car, gravel=0), car.aim(digit), ())
    return rounds
