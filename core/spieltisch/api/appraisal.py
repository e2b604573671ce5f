"""What a bot thinks of a move that was played, and of those that could have been."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from spieltisch.api.moves import Move

WorthUnit = Literal["chance", "points", "evaluation"]


class Worth(Struct, frozen=True):
    """What one way to play is worth to the seat, on average over all that the seat does not know."""

    play: tuple[Move, ...]
    """The move. Where a turn has several steps, the best steps to the turn's end follow it."""
    value: float
    """In the appraisal's unit, with good play from there on. More is better, and only differences count."""
    chance: float | None = None
    """How likely the seat is to win, from 0 to 1: the deal in a game of deals, and otherwise the match."""
    error: float = 0
    """If `value` comes from samples, the standard error of its difference from that of the played move."""


class Appraisal(Struct, frozen=True):
    """What `Game.appraise` returns.

    A move's loss is what one of the `others` is worth beyond it. A review marks the move only if that loss,
    less twice its `error`, still reaches the `tolerance`.
    """

    played: Worth
    others: Sequence[Worth]
    """What else the seat could have played. Clearly bad moves may be left out, and `played` may be here too.

    If the seat has built its move from notes, `played` is the play that they make with the move. Like each
    of these, it then begins where the seat stood before those notes."""
    unit: WorthUnit
    """The chance of winning from 0 to 1, the game's own points, or a number that means nothing to players."""
    tolerance: float
    """The least loss that a good player would call a mistake. It must cover the bot's own misjudgment."""
    unfinished: bool = False
    """The seat's next move is a step of the same play, and nothing new is learnt before it.

    The losses of such steps are added up, and marked as one."""
