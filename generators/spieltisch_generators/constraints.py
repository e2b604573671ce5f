"""What both solvers of `logic` take, and what they raise."""

from typing import NamedTuple

from spieltisch import SpieltischError


class Undecided(SpieltischError):
    """A solver reached its limit, which proves nothing either way."""


class Rule(NamedTuple):
    """Holds if a literal is true, or exactly `total` are. A literal is a Boolean's number `n`, or `~n`."""

    literals: list[int]
    total: int | None = None
    only_if: int | None = None
    """The rule is in force only if this literal is true."""
