"""What a seat's words tell about its cards."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from spieltisch.kits.cards import rank_of
from spieltisch.kits.tricks.order import TRUMP, Order

CERTAIN = 10.0
"""A clue that is missed by this much rules the deal out."""
_FIRMNESS = 1.6
"""By how much a hand misses a clue about its strength, for each standard deviation."""


class Clue(NamedTuple):
    """The worths of the cards with which a seat began to play add up to at least so much.

    A deal that falls short by 1 is guessed about a third as often, and by 2 a fiftieth.
    """

    seat: int | None
    """None stands for the unseen cards that are out of play."""
    worths: Mapping[str, float]
    least: float

    @classmethod
    def holds(cls, seat: int, cards: Iterable[str]) -> "Clue":
        """At least one of them, for certain."""
        return cls(seat, dict.fromkeys(cards, CERTAIN), CERTAIN)

    @classmethod
    def lacks(cls, seat: int | None, cards: Iterable[str], firmly: float = CERTAIN, but: int = 0) -> "Clue":
        """All of them, or all `but` so many."""
        return cls(seat, dict.fromkeys(cards, -firmly), -firmly * but)

    @classmethod
    def strong(cls, seat: int, order: Order, size: int, deviations: float) -> "Clue":
        """In trumps and aces, the hand of this size is so many standard deviations above the mean."""
        return cls(seat, _strengths(order, size, _FIRMNESS), _FIRMNESS * deviations)

    @classmethod
    def weak(cls, seat: int, order: Order, size: int, deviations: float) -> "Clue":
        """It is at most so far above."""
        return cls(seat, _strengths(order, size, -_FIRMNESS), -_FIRMNESS * deviations)


@lru_cache(maxsize=128)
def _strengths(order: Order, size: int, deviation: float) -> dict[str, float]:
    """Over all hands, their sum has the mean 0 and about this standard deviation."""
    long_suits_run = len(order.trumps) <= 4

    def strength(card: str) -> float:
        if order.suit[card] == TRUMP:
            return 1.9 - 0.9 * sqrt(order.trumps.index(card) / max(len(order.trumps), 11))
        return {"A": 1.0, "T": 0.35}.get(rank_of(card), 0) * (1.4 if long_suits_run else 1)

    strengths = {card: strength(card) for card in order.suit}
    mean = fmean(strengths.values())
    spread = sqrt(0.75 * size * pvariance(strengths.values()))
    return {card: deviation * (worth - mean) / spread for card, worth in strengths.items()}
