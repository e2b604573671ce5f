"""Ships, and the ways in which they may lie."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from spieltisch import Context
from spieltisch.kits.grid import square_grid

SIZE = 10
GRID = square_grid(SIZE, SIZE)


class Ship(Struct, frozen=True):
    x: int
    y: int
    length: int
    down: bool = False

    @property
    def inside(self) -> bool:
        end = (self.y if self.down else self.x) + self.length
        return 0 <= self.x < SIZE and 0 <= self.y < SIZE and end <= SIZE

    @property
    def cells(self) -> range:
        first, stride = self.y * SIZE + self.x, SIZE if self.down else 1
        return range(first, first + stride * self.length, stride)


Fleet = tuple[Ship, ...]


@cache
def berths(length: int) -> tuple[Ship, ...]:
    """Every place for such a ship in an empty sea."""
    ships = (Ship(*GRID.xy(cell), length, down) for down in (False, True) for cell in GRID.cells)
    return tuple(ship for ship in ships if ship.inside)


@cache
def waters(ship: Ship) -> frozenset[int]:
    """The ship's cells with all that touch them."""
    return frozenset(near for cell in ship.cells for near in GRID.neighbours(cell))


def free_berths(length: int, others: Iterable[Ship]) -> list[Ship]:
    taken = set[int]().union(*map(waters, others))
    return [ship for ship in berths(length) if taken.isdisjoint(ship.cells)]


def random_fleet(lengths: Sequence[int], ctx: Context) -> Fleet:
    fleet: list[Ship] = []
    while len(fleet) < len(lengths):
        free = free_berths(lengths[len(fleet)], fleet)
        fleet = [*fleet, free[ctx.roll(len(free)) - 1]] if free else []
    return tuple(fleet)


def ship_at(fleet: Fleet, cell: int) -> Ship | None:
    return next((ship for ship in fleet if cell in ship.cells), None)


def shifted(ship: Ship, grip: int, cell: int) -> Ship:
    """The ship with the part that lay on `grip` on `cell`, pushed back in where it would stick out."""
    (x, y), (to_x, to_y) = GRID.xy(grip), GRID.xy(cell)
    wide, high = (1, ship.length) if ship.down else (ship.length, 1)
    x, y = max(0, min(ship.x + to_x - x, SIZE - wide)), max(0, min(ship.y + to_y - y, SIZE - high))
    return Ship(x, y, ship.length, ship.down)


def turned(ship: Ship, grip: int, fleet: Fleet) -> Ship | None:
    """The ship turned about the cell `grip`, or as near to that as the others allow."""
    part, (x, y) = ship.cells.index(grip), GRID.xy(grip)
    x, y = (x - part, y) if ship.down else (x, y - part)
    free = free_berths(ship.length, (other for other in fleet if other != ship))
    return min(
        (berth for berth in free if berth.down != ship.down),
        key=lambda berth: (grip not in berth.cells, (berth.x - x) ** 2 + (berth.y - y) ** 2),
        default=None,
    )
