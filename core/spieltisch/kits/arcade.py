"""What arcade games share: a base for play in real time, one for play alone, and four ways on a pad."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from spieltisch.api.context import Context
from spieltisch.api.game import Category, Game
from spieltisch.api.moves import Move, Offer
from spieltisch.api.options import OptionsT
from spieltisch.api.text import t
from spieltisch.kits.grid import Direction
from spieltisch.scene import Button

__all__ = ["CROSS", "OPPOSITE", "WAYS", "RealTimeGame", "SoloGame"]

S = TypeVar("S")

WAYS: dict[str, Direction] = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
OPPOSITE = {"up": "down", "left": "right", "down": "up", "right": "left"}

CROSS = tuple(
    Button(way, sign, token=way, key=f"Arrow{way.title()} {letter}", label=t(f"way.{way}"))
    for way, sign, letter in zip(WAYS, "↑←↓→", "wasd", strict=True)
)
"""The buttons of a `Pad` for the four ways, with the arrow keys and W, A, S, D."""


class RealTimeGame(Game[S, OptionsT]):
    """A game in which nobody is waited for, and all is done by holding keys."""

    category = "arcade"
    tick_rate = 20

    def on_turn(self, state: S) -> tuple[int, ...]:
        return ()

    def moves(self, view: S, seat: int) -> Iterable[Offer]:
        return ()

    def apply(self, state: S, seat: int, move: Move, ctx: Context) -> S:
        raise NotImplementedError(f"{self.id} offers moves but has no apply")


class SoloGame(Game[S, OptionsT]):
    """A game that waits for its one player and never moves for them."""

    seats = (1, 1)
    category: ClassVar[Category] = "arcade"

    def on_turn(self, state: S) -> int | tuple[int, ...]:
        return 0

    def timeout_move(self, view: S, seat: int) -> str | Move:
        return ()
