"""A lower bound on how large the browser client draws each board on a phone of 360 by 640 pixels.

Whatever stands around the boards is taken at its greatest height. The browser tests compare the bound with
each game's table.
"""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

from spieltisch.conformance.scenes import nodes_of
from spieltisch.scene import (
    Bar,
    Board,
    Button,
    Caption,
    Card,
    Cell,
    Hand,
    Node,
    Pad,
    Panel,
    Pile,
    Row,
    Scene,
    Seat,
    Sheet,
)
from spieltisch.texts import Phrasebook

LEAST_TARGET_PX = 24
_WIDTH, _HEIGHT = 352, 640 - 44 - 36 - 18
"""Within the margins, the header and the line with the goal."""
_GAP, _FRAME, _TITLE = 6, 12, 20
_BUTTON_ROW, _PROMPT_ROW, _HAND, _PAD = 48, 52, 113, 192
_LARGEST_UNIT, _ROOMY_UNIT, _MINOR_WEIGHT = 130, 46, 0.42


class _Size(NamedTuple):
    width: float
    height: float
    frame: float


def is_usable(node: Node) -> bool:
    return bool(node.token or node.double or node.hold)


def text_width(text: str) -> float:
    """In ems, as the client estimates it."""
    return sum(0.33 if c in " .,:;!'iIjlrtf" else 0.9 if c in "mwMW" or c >= "\u2000" else 0.61 for c in text)


def least_units(scene: Scene, seats: int, book: Phrasebook) -> Iterator[tuple[Board, float]]:
    """Pixels to a unit. A minor board is taken as it is after the tap that opens it."""
    boards = [panel for panel in scene.panels if isinstance(panel, Board)]
    height = _room_for_boards(scene, seats, book)
    for board in boards:
        small = [other is not board if board.minor else other.minor for other in boards]
        alike = _scale(boards, [1] * len(boards), height)
        giving_way = _scale(boards, [_MINOR_WEIGHT if one else 1 for one in small], height)
        unit = min(_LARGEST_UNIT, max(alike, min(giving_way, _ROOMY_UNIT)))
        # A board whose usual target is too small is enlarged, and pans.
        sides = sorted(_side(node) for node in nodes_of(Scene((board,))) if is_usable(node))
        usual = sides[len(sides) // 2] if sides else 0
        yield board, max(unit, LEAST_TARGET_PX / usual) if usual else unit


def _side(node: Node) -> float:
    """A line or a column counts by its length."""
    short, long = sorted((node.w, node.h))
    return long if long > 2 * short else short


def _scale(boards: Sequence[Board], weights: Sequence[float], height: float) -> float:
    sizes = [
        _Size(board.width * weight, board.height * weight, _FRAME + _TITLE * bool(board.title) + _GAP)
        for board, weight in zip(boards, weights, strict=True)
    ]

    def scale(rows: list[list[_Size]]) -> float:
        frames = sum(max(size.frame for size in row) for row in rows)
        down = (height + _GAP - frames) / sum(max(size.height for size in row) for row in rows)
        across = (
            (_WIDTH + _GAP - (_FRAME + _GAP) * len(row)) / sum(size.width for size in row) for row in rows
        )
        return min(down, *across)

    def chunks(some: list[_Size], length: int) -> list[list[_Size]]:
        return [some[at : at + length] for at in range(0, len(some), length)]

    best = -inf
    for n in range(1, len(sizes) + 1):
        ways = (chunks(sizes, n), [sizes[:1], *chunks(sizes[1:], n)], [*chunks(sizes[:-1], n), sizes[-1:]])
        best = max(best, *map(scale, ways))
    return max(1, best)


def _room_for_boards(scene: Scene, seats: int, book: Phrasebook) -> float:
    holding = any(isinstance(panel, Seat) and panel.nodes for panel in scene.panels)
    plates = 46 if seats == 1 else ceil(seats / 4) * (48 + 30 * holding) - 4
    bars = [_bar_width(panel, book) for panel in scene.panels if isinstance(panel, Bar)]
    shared = bool(bars) and bars[0] <= 176
    rows = sum(max(1, ceil(width / _WIDTH)) for width in bars[shared:])
    room: float = _HEIGHT - plates - 4 - _PROMPT_ROW - rows * _BUTTON_ROW
    for panel in scene.panels:
        room -= _hand_height(panel) if isinstance(panel, Hand) else _PAD * isinstance(panel, Pad)
    for panel in scene.panels:
        if isinstance(panel, Sheet):
            played = [node for node in nodes_of(Scene((panel,))) if isinstance(node, Cell) or is_usable(node)]
            prose = any(isinstance(node, Row) and len(node.cells) == 1 for node in played)
            room = room * (0.64 if prose else 0.45) - _GAP if played else room
    return room


def _bar_width(bar: Panel, book: Phrasebook) -> float:
    def width(node: Node) -> float:
        if isinstance(node, Button):
            return max(
                44,
                text_width(book.say(node.text)) * 15 + 20 + 40 * (node.on is not None) + 20 * bool(node.tone),
            )
        return text_width(book.say(node.text)) * 16 + 8 if isinstance(node, Caption) else 70

    return sum(width(node) + 8 for node in bar.nodes) - 8


def _hand_height(hand: Hand) -> float:
    worded = any(isinstance(node, Button | Caption) for node in hand.nodes)
    cards = sum(isinstance(node, Card | Pile) for node in hand.nodes)
    return _HAND + 32 * max(0, ceil(cards / 13) - 2) + (_BUTTON_ROW if worded else 30 * bool(hand.title))
