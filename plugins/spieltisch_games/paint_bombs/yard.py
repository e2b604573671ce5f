"""The yard and all that is in it. Times are in ticks, of which there are 20 a second."""

from collections.abc import Iterator

from msgspec import Struct

from spieltisch.kits.arcade import WAYS
from spieltisch.kits.grid import square_grid

YARD = square_grid(13, 11)
CORNERS = (0, 142, 12, 130)
RAYS = tuple({way: tuple(YARD.ray(cell, step)) for way, step in WAYS.items()} for cell in YARD.cells)
NEXT = tuple({way: ray[0] for way, ray in rays.items() if ray} for rays in RAYS)

BLOCK, WALL, FLOOD = "#", "w", "~"
SOLID = BLOCK + WALL + FLOOD
PICK_UPS = {"p": "pot", "b": "bottle", "r": "skate", "k": "shoe", "u": "umbrella"}

STEP = 60
"""The way from one cell to the next."""
FUSE = 45
WET = 10
COUNTDOWN = 60
ROUND = 90 * 20
FLOOD_EVERY = 5


class Painter(Struct, frozen=True):
    cell: int
    to: int
    """The cell to which they are on their way, or their own."""
    along: int = 0
    heading: str = "down"
    wish: str | None = None
    """A turn that was asked for on the way."""
    bombs: int = 1
    reach: int = 2
    skates: int = 0
    shoe: bool = False
    umbrella: bool = False
    safe_until: int = 0
    out: bool = False

    @property
    def spot(self) -> int:
        """The cell in which the greater part of them stands."""
        return self.to if self.along * 2 >= STEP else self.cell

    @property
    def pace(self) -> int:
        return 12 + 2 * self.skates


class Bomb(Struct, frozen=True):
    cell: int
    seat: int
    reach: int
    due: int
    sliding: str | None = None
    came_from: int | None = None
    """Where it was, in the first of the two ticks that it takes to slide by a cell."""


class Splash(Struct, frozen=True):
    seat: int
    cells: tuple[int, ...]
    """The bomb's cell comes first."""
    until: int


class State(Struct, frozen=True):
    cells: str
    painters: tuple[Painter, ...]
    wins: tuple[int, ...]
    bombs: tuple[Bomb, ...] = ()
    splashes: tuple[Splash, ...] = ()
    time: int = -COUNTDOWN
    round: int = 1
    ended: int | None = None
    """When the round was decided."""
    winner: int | None = None
    idle_rounds: int = 1
    """Rounds that have begun since the last bomb was laid."""
    gone: tuple[int, ...] = ()


def splashed(cells: str, cell: int, reach: int) -> tuple[int, ...]:
    """Paint stops before a block, and in the first paper wall."""
    wet = [cell]
    for ray in RAYS[cell].values():
        for other in ray[:reach]:
            if cells[other] in (BLOCK, FLOOD):
                break
            wet.append(other)
            if cells[other] == WALL:
                break
    return tuple(wet)


def is_block(cell: int) -> bool:
    x, y = YARD.xy(cell)
    return bool(x % 2 and y % 2)


def _spiral() -> Iterator[int]:
    left, cell = set(YARD.cells) - {0}, 0
    yield cell
    while left:
        for way in ("right", "down", "left", "up"):
            while NEXT[cell].get(way) in left:
                left.remove(cell := NEXT[cell][way])
                yield cell


SPIRAL = tuple(cell for cell in _spiral() if not is_block(cell))
"""The order in which paint flows in from the edge."""
FLOODED_AT = {cell: ROUND + FLOOD_EVERY * number for number, cell in enumerate(SPIRAL)}
