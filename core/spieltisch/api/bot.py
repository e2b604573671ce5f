"""What a bot is given, and what a bot plugin looks like."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from spieltisch.api.moves import Move, Offers
from spieltisch.api.text import Text

if TYPE_CHECKING:
    from spieltisch.api.game import Game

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

    @property
    def moves(self) -> list[Move]:
        return self.offers.listed()


class Bot:
    """A player that a plugin adds, for one game or for many."""

    name: ClassVar[str]

    def plays(self, game: "type[Game[Any, Any]]") -> bool:
        return True

    def choose(self, game: "Game[Any, Any]", sight: Sight[Any]) -> str | Move:
        raise NotImplementedError
