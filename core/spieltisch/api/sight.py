"""What a bot is given."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from spieltisch.api.moves import Move, Offers
from spieltisch.api.text import Text

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Sight(Generic[S]):
    """All that a bot knows. It never gets the state."""

    seat: int
    view: S
    offers: Offers
    events: Sequence[Text]
    """Everything that this seat was told so far, as plain data, with the fleeting events."""
    level: str
    rng: random.Random
    out_of_time: Callable[[], bool]
    """Turns true only at a live table. A level is an amount of work, so that results repeat."""
    live: bool = False
    """Whether people wait for the move."""

    @property
    def moves(self) -> list[Move]:
        return self.offers.listed()
