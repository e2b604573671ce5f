"""A match is its header and its inputs."""

from typing import Any, Literal

from msgspec import Struct

from spieltisch.api.context import ChanceResult
from spieltisch.api.moves import Move
from spieltisch.api.options import OptionValue

Kind = Literal[
    "setup", "move", "note", "timeout", "leave", "resign", "time_forfeit", "draw", "abort",
    "join", "wake", "tick", "hint", "undo", "migrate",
]  # fmt: skip


class Header(Struct, frozen=True, omit_defaults=True):
    game: str
    version: int
    options: dict[str, OptionValue]
    seats: int
    puzzles: tuple[dict[str, Any], ...] = ()
    players: tuple[str, ...] = ()


class Input(Struct, frozen=True, omit_defaults=True):
    """Anything that changes a match. Once applied, it carries its chance results and its move as offered."""

    kind: Kind
    seat: int | None = None
    move: Move | None = None
    at: int = 0
    """Milliseconds of match time."""
    data: Any = None
    """A tick's held tokens by seat, a hint's answer, what an undo takes back, or a migration's snapshot."""
    chance: tuple[ChanceResult, ...] = ()
    lag: int = 0
    """The milliseconds that a move is credited for a slow connection."""
