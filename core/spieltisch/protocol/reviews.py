"""The messages by which a player has a finished match reviewed, and plays on from it."""

from typing import Literal

from spieltisch.protocol.replies import Data
from spieltisch.protocol.requests import Name, Number, Request
from spieltisch.review import Mistake


class GetReview(Request, frozen=True, tag="review"):
    match: Number


class BeginReview(Request, frozen=True, tag="begin_review"):
    """One that is running or done is left as it is."""

    match: Number


class PlayOn(Request, frozen=True, tag="play_on"):
    """Take one's seat of a finished match at a new table, with bots in the others."""

    match: Number
    inputs: Number
    """So many inputs of its record lead to the position."""
    level: Name = ""
    """Without one, the usual one."""


class ReviewInfo(Data, frozen=True):
    phase: Literal["unsupported", "unasked", "running", "done", "failed"]
    judged: int = 0
    """Of the seat's `moves`. Both are 0 until the work has begun."""
    moves: int = 0
    mistakes: tuple[Mistake, ...] = ()
    chances: tuple[tuple[int, float], ...] = ()
    """A count of inputs, and the seat's chance of winning after them."""
