"""Schafkopf's games, their ranks and their trumps."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from spieltisch import Move, Text, t
from spieltisch.kits.tricks import Order, of_rank, of_suit

SUITS = {"acorns": "C", "leaves": "S", "hearts": "H", "bells": "D"}
PARTNER, FARBWENZ, WENZ, SOLO = "partner", "farbwenz", "wenz", "solo"
BIDS: tuple[Move, ...] = (
    (PARTNER,), (FARBWENZ,), (WENZ,), (SOLO,), (FARBWENZ, "tout"), (WENZ, "tout"), (SOLO, "tout"),
)  # fmt: skip
"""From the lowest. A game's rank is its place here."""

_RANKS = "ATKQJ987"


@cache
def _order(top_ranks: str, suit: str | None) -> Order:
    top = (card for rank in top_ranks for card in of_rank(rank))
    return Order(_RANKS, (*top, *(of_suit(suit, _RANKS) if suit else ())))


USUAL = _order("QJ", "H")


class Contract(Struct, frozen=True):
    game: str
    suit: str | None = None
    """Of the trumps, or in a partner game of the called ace."""
    tout: bool = False

    @classmethod
    def read(cls, move: Move) -> "Contract":
        return cls(move[1], next((SUITS[word] for word in move if word in SUITS), None), "tout" in move)

    @property
    def move(self) -> Move:
        suit = (name for name, letter in SUITS.items() if letter == self.suit)
        return ("declare", self.game, *suit, *(["tout"] if self.tout else []))

    @property
    def rank(self) -> int:
        return BIDS.index((self.game, "tout") if self.tout else (self.game,))

    @property
    def order(self) -> Order:
        return USUAL if self.game == PARTNER else _order("QJ" if self.game == SOLO else "J", self.suit)

    @property
    def ace(self) -> str | None:
        return f"{self.suit}A" if self.game == PARTNER else None

    @property
    def name(self) -> Text:
        return t(f"{'tout' if self.tout else 'game'}.{self.game}", suit=self.suit)


def contracts(hand: Sequence[str], least_rank: int = 0) -> Iterator[Contract]:
    """One calls the ace of a suit of which one holds a plain card, but not the ace. Hearts are trumps."""
    for game, *tout in BIDS[least_rank:]:
        for suit in (None,) if game == WENZ else SUITS.values():
            if game != PARTNER or (USUAL.among(hand, str(suit)) and f"{suit}A" not in hand):
                yield Contract(game, suit, bool(tout))
