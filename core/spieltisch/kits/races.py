"""A race among all seats that a slow connection does not decide.

Each claim counts from when it arrived, less its `ctx.lag`. So the game does not judge the first one at once,
but sets its alarm for `settled_at`, when no quicker one can be on its way any more.
"""

import random

from msgspec import Struct
from msgspec.structs import replace

from spieltisch.api.context import Context

__all__ = ["LAG_CREDIT", "Claim", "Race"]

LAG_CREDIT = 250
"""For a game's `lag_credit`. It is also the most that anyone can gain by feigning a slow connection."""

_REACTIONS = {"easy": (1800, 2400), "normal": (1300, 2100), "strong": (900, 1500)}


class Claim(Struct, frozen=True):
    seat: int
    token: str
    at: int


class Race(Struct, frozen=True):
    number: int
    """A move should name it, so that a straggler is not taken for a claim in the next race."""
    opened: int
    claims: tuple[Claim, ...] = ()
    """Those that have yet to be judged, the quickest first."""
    tried: tuple[int, ...] = ()
    """The seats that have had their one try."""

    def claimed(self, seat: int, token: str, ctx: Context) -> "Race":
        claims = (*self.claims, Claim(seat, token, max(self.opened, ctx.now - ctx.lag)))
        return replace(self, claims=tuple(sorted(claims, key=lambda one: one.at)), tried=(*self.tried, seat))

    @property
    def settled_at(self) -> int | None:
        return self.claims[0].at + LAG_CREDIT if self.claims else None

    def first(self) -> tuple[Claim, "Race"]:
        """The quickest claim, and the race without it."""
        return self.claims[0], replace(self, claims=self.claims[1:])

    def reaction(self, seat: int, level: str) -> int:
        """For `bot_reaction`: about as soon as a person would see the cue, remember, and reach."""
        quickest, slowest = _REACTIONS.get(level, _REACTIONS["normal"])
        share = random.Random(f"{self.number}/{self.opened}/{seat}").random()
        return self.opened + round(quickest + share * (slowest - quickest))
