"""What the attackers play for."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Goal(NamedTuple):
    points: Callable[[int], float]
    """What the attackers score with this many eyes, those out of play included. Above 0 they have won."""
    tricks: Literal["all", "none"] | None = None
    """If they need all tricks or none, `points` is asked about 1 for success and 0 for failure."""
    prize: str | None = None
    """A card that costs a party one point if the other party takes it."""

    def with_edge(self, eyes: int) -> "Goal":
        """For bidding. Defenders who do not see the hands leave the attackers more than the solver's do."""
        return self if self.tricks else self._replace(points=lambda made: self.points(made + eyes))

    @classmethod
    def of_tricks(cls, tricks: Literal["all", "none"], won: float = 1, lost: float = -1) -> "Goal":
        return cls((lost, won).__getitem__, tricks)
