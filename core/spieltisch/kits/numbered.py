"""Numbered cards and tiles. A piece is its name: perhaps a colour (`R B G Y`), then a number. `W` is a joker.

Their words are the shared texts `piece.*` and `colour.*`.
"""

from functools import cache
from typing import Any

from spieltisch.api.text import Text, t
from spieltisch.kits.caching import cached
from spieltisch.scene import Card, Tone

__all__ = [
    "COLOURS",
    "JOKER",
    "TONES",
    "colour_of",
    "face_of",
    "number_of",
    "numbered",
    "plain_card",
    "spoken",
]

COLOURS = "RBGY"
JOKER = "W"
TONES: dict[str, Tone] = {"R": "red", "B": "blue", "G": "green", "Y": "yellow", JOKER: "purple"}


def numbered(top: int, copies: int) -> tuple[str, ...]:
    """The numbers from 1 to `top` in all four colours."""
    return tuple(f"{colour}{number}" for colour in COLOURS for number in range(1, top + 1)) * copies


def colour_of(piece: str) -> str:
    return piece[0]


@cache
def number_of(piece: str) -> int:
    """0 for a joker, and for any other piece without a number."""
    return int(piece.lstrip(COLOURS)) if piece[-1].isdecimal() else 0


@cached
def face_of(piece: str) -> str:
    """What is printed on it."""
    return str(number_of(piece) or piece)


@cached
def spoken(piece: str) -> Text:
    """A piece without a number has the text `piece.NAME`."""
    if not number_of(piece):
        return t(f"piece.{piece}")
    if piece.isdecimal():
        return t("piece.plain", number=number_of(piece))
    return t("piece.coloured", colour=colour_of(piece), number=number_of(piece))


def plain_card(name: str, piece: str, tone: Tone | None = None, **fields: Any) -> Card:
    """The piece as a scene's card with the id `name`, in its own colour unless it is given a tone."""
    tone = tone or TONES.get(colour_of(piece), "black")
    return Card(name, face_of(piece), "plain", tone=tone, label=spoken(piece), **fields)
