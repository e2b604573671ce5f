"""What puzzles against the clock share."""

from typing import TypeVar

from spieltisch.api.options import OptionsT
from spieltisch.kits.arcade import SoloGame

__all__ = ["PuzzleGame", "stopwatch"]

S = TypeVar("S")


def stopwatch(ms: int) -> str:
    """`3:07`"""
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


class PuzzleGame(SoloGame[S, OptionsT]):
    """A game for one that goes on until it is solved."""

    category = "puzzle"
    endless = True
