"""Eight stacks on four seesaws, and the balls in them that belong together."""

from collections.abc import Iterable

from msgspec import Struct

from spieltisch import Secret

COLUMNS = 8
ROWS = 8
"""Counted from the low end of a seesaw. So a column holds 8, 7 or 6 balls when it is low, level or high."""
HEART = "heart"
TOWER = 5

Place = tuple[int, int]
"""A column and a row."""


class Ball(Struct, frozen=True):
    id: int
    colour: str
    weight: int
    laps: int = 0
    """How often it has left the field. It comes back as a new node, or it would glide right across."""


class Flight(Struct, frozen=True):
    ball: Ball
    column: float


class State(Struct, frozen=True):
    waiting: tuple[Ball, Ball]
    """The ball in the crane, and the one after it."""
    crane: Secret[int]
    stacks: tuple[tuple[Ball, ...], ...] = ((),) * COLUMNS
    lifts: tuple[int, ...] = (1,) * COLUMNS
    """The row of each column's lowest ball: 0, 1 or 2."""
    dropped: int = 0
    points: int = 0
    gained: int = 0
    chain: int = 0
    flight: Flight | None = None
    """In a step: a ball above the field."""
    marked: tuple[int, ...] = ()
    """In a step: the balls that are about to vanish or merge."""

    def weight(self, column: int) -> int:
        return sum(ball.weight for ball in self.stacks[column])

    def places(self) -> dict[Place, Ball]:
        return {
            (column, row): ball
            for column, stack in enumerate(self.stacks)
            for row, ball in enumerate(stack, self.lifts[column])
        }

    def room(self, column: int) -> int:
        return ROWS - self.lifts[column] - len(self.stacks[column])


def shared_colour(balls: Iterable[Ball]) -> str | None:
    """A heart goes with any colour."""
    colours = {ball.colour for ball in balls} - {HEART}
    return None if len(colours) > 1 else next(iter(colours), HEART)


def clearing(state: State) -> list[Ball]:
    """Each three of a colour side by side, and all of that colour that touch them."""
    places, found = state.places(), set[Place]()
    for column, row in places:
        group = [(column + step, row) for step in range(3)]
        if all(place in places for place in group) and (colour := shared_colour(places[at] for at in group)):
            for x, y in group:
                for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                    if near not in group and near in places and places[near].colour in (colour, HEART):
                        group.append(near)
            found.update(group)
    return [places[place] for place in sorted(found)]


def tower(state: State) -> tuple[int, int, str] | None:
    """The column, the place in its stack and the colour of five alike on top of one another."""
    for column, stack in enumerate(state.stacks):
        for first in range(len(stack) - TOWER + 1):
            if colour := shared_colour(stack[first : first + TOWER]):
                return column, first, colour
    return None
