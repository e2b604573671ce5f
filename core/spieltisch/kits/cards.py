"""Playing cards. A card is its name: the suit (`C S H D`), then the rank (`A 2…9 T J Q K`)."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from spieltisch.api.context import Context
from spieltisch.api.opaque import REWORKER
from spieltisch.api.secret import NOBODY, Audience, Secret
from spieltisch.kits.caching import cached
from spieltisch.kits.tuples import without
from spieltisch.scene import Card

__all__ = [
    "ALL_RANKS",
    "SUITS",
    "SUIT_NAMES",
    "CardIds",
    "Cards",
    "backs",
    "by_suit",
    "deck",
    "draw_refilling",
    "guess_hidden",
    "rank_of",
    "suit_of",
]

SUITS = "CSHD"
SUIT_NAMES = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
SHORT_RANKS = "789TJQKA"
ALL_RANKS = "A23456789TJQK"


def deck(ranks: str = SHORT_RANKS, copies: int = 1) -> tuple[str, ...]:
    return tuple(suit + rank for suit in SUITS for rank in ranks) * copies


def suit_of(card: str) -> str:
    return card[0]


def rank_of(card: str) -> str:
    return card[1:]


def by_suit(cards: Iterable[str], ranks: str = SHORT_RANKS) -> list[str]:
    """Sorted as a hand is held, with black and red suits in turn."""
    return sorted(cards, key=_places(ranks).__getitem__)


@cached
def _places(ranks: str) -> dict[str, int]:
    return {
        suit + rank: len(ranks) * "CHSD".index(suit) + ranks.index(rank) for suit in SUITS for rank in ranks
    }


class Cards(Struct, frozen=True):
    """A hand or a stock, top card first. Everyone sees how many there are, and only the audience sees which.

    It is one secret as a whole, so nobody can follow a card through it.
    """

    faces: Secret[tuple[str, ...]]
    size: int

    @classmethod
    def of(cls, cards: Iterable[str] = (), to: Audience = NOBODY) -> "Cards":
        faces = tuple(cards)
        return cls(Secret(faces, to), len(faces))

    @classmethod
    def shuffled(cls, cards: Iterable[str], ctx: Context) -> "Cards":
        """A stock that nobody may look at."""
        return cls.of(piece.face.value for piece in ctx.shuffle(cards))

    @property
    def cards(self) -> tuple[str, ...]:
        """The names. In a view, only the audience may ask."""
        return self.faces.value

    def holding(self, cards: Iterable[str]) -> "Cards":
        """Other cards for the same audience."""
        faces = tuple(cards)
        return Cards(self.faces.holding(faces), len(faces))

    def plus(self, *cards: str) -> "Cards":
        """With more cards at the bottom."""
        return self.holding(self.cards + cards)

    def minus(self, *cards: str) -> "Cards":
        return self.reworked(without, cards, gain=-len(cards))

    def reworked(self, rule: Callable[..., Iterable[str]], *values: Any, gain: int = 0) -> "Cards":
        """Holding `rule(cards, *values)`, which are `gain` cards more. The rule may read them all.

        Between peers the hand's owner works it out alone, so that nothing is opened to the others.
        """
        if (reworker := REWORKER.get()) is None or not (owners := self.faces.audience) or len(owners) > 1:
            return self.holding(rule(self.cards, *values))
        (owner,) = owners
        return self.holding(reworker.rework(owner, rule, (self.cards, *values), self.size + gain))

    def take(self, count: int) -> tuple[tuple[str, ...], "Cards"]:
        """Up to `count` cards from the top, and what is left."""
        return self.cards[:count], self.holding(self.cards[count:])

    def shown_to(self, audience: Audience) -> "Cards":
        return Cards(self.faces.shown_to(audience), self.size)

    def deal(self, sizes: Iterable[int]) -> tuple[tuple["Cards", ...], "Cards"]:
        """A packet of each size for seat 0, 1, …, which that seat alone sees, and what is left."""
        hands, stock = [], self
        for seat, size in enumerate(sizes):
            cards, stock = stock.take(size)
            hands.append(Cards.of(cards, seat))
        return tuple(hands), stock


def draw_refilling(
    stock: Cards, discards: tuple[str, ...], count: int, ctx: Context, keep: int = 1
) -> tuple[tuple[str, ...], Cards, tuple[str, ...]]:
    """Up to `count` cards from the stock, and the stock and the discards after that.

    Where the stock would run out, all but the last `keep` discards are shuffled under it, with the event
    `reshuffled`.
    """
    if stock.size <= count and (spare := len(discards) - keep) > 0:
        stock, discards = stock.plus(*Cards.shuffled(discards[:spare], ctx).cards), discards[spare:]
        ctx.say("reshuffled")
    return *stock.take(count), discards


def guess_hidden(piles: Sequence[Cards], pool: Iterable[str], rng: random.Random) -> tuple[Cards, ...]:
    """For `redeal`: the piles of a view, with the hidden ones filled at random.

    `pool` is every card that lies in these piles, seen or not.
    """
    unseen = list(without(tuple(pool), (card for pile in piles for card in pile.faces.get(()))))
    rng.shuffle(unseen)
    return tuple(pile.holding(pile.faces.get() or [unseen.pop() for _ in range(pile.size)]) for pile in piles)


class CardIds:
    """Gives the cards of one scene their node ids: the name, numbered from its second copy on."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def __call__(self, card: str) -> str:
        copy = self._seen[card] = self._seen.get(card, 0) + 1
        return card if copy == 1 else f"{card}.{copy}"


@cached
def backs(place: str, count: int, origin: str | None = None, deck: str = "french") -> tuple[Card, ...]:
    """Covered cards, named by their place."""
    return tuple(Card(f"{place}.{index}", None, deck, origin=origin) for index in range(count))
