"""Where things lie on the felt. All have room of their own, so that nothing moves when one comes or goes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch.scene import Node

WIDTH, HEIGHT = 6.0, 5.6
MARGIN = 0.15
BUTTON_HEIGHT, BUTTON_GAP = 0.62, 0.08
BUTTONS_IN_A_ROW = 3
ADVICE_TOP, ADVICE_HEIGHT = 0.42, 0.72
"""A hand that is laid open takes the place of the advice."""
WORDS_WIDTH, WORDS_HEIGHT = 2.2, 0.34
LAST_CARD_WIDTH = 0.44


class SeatSpots(NamedTuple):
    card: tuple[float, float]
    words: tuple[float, float]
    """The top left of the name, under which stands the player's last word."""
    words_before_play: tuple[float, float]


class FeltLayout(NamedTuple):
    places: tuple[SeatSpots, ...]
    """Clockwise from the viewer's."""
    card_width: float
    last_trick: tuple[float, float]
    """The top left of its title."""


FELT_LAYOUTS = {
    3: FeltLayout(
        (
            SeatSpots((2.3, 2.35), (1.9, 4.45), (1.9, 4.1)),
            SeatSpots((0.45, 1.25), (0.05, 3.4), (0.05, 1.4)),
            SeatSpots((4.15, 1.25), (3.75, 3.4), (3.75, 1.4)),
        ),
        1.4,
        (1.9, 1.12),
    ),
    4: FeltLayout(
        (
            SeatSpots((2.45, 2.87), (1.9, 4.52), (1.9, 4.1)),
            SeatSpots((1.2, 2.28), (0.1, 3.95), (0.05, 1.9)),
            SeatSpots((2.45, 1.17), (3.65, 1.2), (1.9, 1.15)),
            SeatSpots((3.7, 2.28), (3.7, 3.95), (3.75, 1.9)),
        ),
        1.1,
        (0.0, 1.1),
    ),
}


def in_rows(
    nodes: Sequence[Node], bottom: float, width: float, columns: int = BUTTONS_IN_A_ROW
) -> Iterator[Node]:
    """Buttons in centred rows, the last of which ends at `bottom`."""
    rows = [nodes[start : start + columns] for start in range(0, len(nodes), columns)]
    for number, row in enumerate(rows):
        pitch = (width - 2 * MARGIN + BUTTON_GAP) / max(len(row), 2)
        left = (width - pitch * len(row) + BUTTON_GAP) / 2
        y = bottom + BUTTON_GAP - (len(rows) - number) * (BUTTON_HEIGHT + BUTTON_GAP)
        for place, node in enumerate(row):
            yield as_button(node, left + place * pitch, y, pitch - BUTTON_GAP)


def as_button(node: Node, x: float, y: float, width: float) -> Node:
    return replace(node, x=round(x, 3), y=round(y, 3), w=round(width, 3), h=BUTTON_HEIGHT)
