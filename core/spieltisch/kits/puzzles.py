"""What puzzles against the clock share."""

from typing import TypeVar

from spieltisch.api.game import Game
from spieltisch.api.moves import Move
from spieltisch.api.options import OptionsT

__all__ = ["PuzzleGame", "stopwatch"]

S = TypeVar("S")


def stopwatch(ms: int) -> str:
    """`3:07`"""
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


class PuzzleGame(Game[S, OptionsT]):
    """A game for one that waits for its player, and never moves for them."""

    seats = (1, 1)
    category = "puzzle"
    endless = True

    def on_turn(self, state: S) -> int | tuple[int, ...]:
        return 0

    def timeout_move(self, view: S, seat: int) -> str | Move:
        return ()
