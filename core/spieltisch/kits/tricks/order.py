"""Which cards are trumps, which must be followed, and which takes the trick."""

from collections.abc import Container, Iterable, Sequence
from itertools import takewhile

from spieltisch.kits.cards import SUITS, deck, rank_of, suit_of

TRUMP = "trump"
"""The suit of every trump, whatever is printed on it."""

EYES = {card: {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}.get(rank_of(card), 0) for card in deck()}


def eyes(cards: Iterable[str]) -> int:
    """The card points."""
    return sum(map(EYES.__getitem__, cards))


def of_rank(rank: str) -> tuple[str, ...]:
    return tuple(suit + rank for suit in SUITS)


def of_suit(suit: str, ranks: str) -> tuple[str, ...]:
    return tuple(suit + rank for rank in ranks)


class Order:
    """The ranking of the cards under one contract. Both `ranks` and `trumps` run from the top down.

    A trump that is named twice keeps its higher place, so a whole suit may follow the jacks.
    """

    def __init__(self, ranks: str, trumps: Iterable[str] = ()) -> None:
        self.trumps = tuple(dict.fromkeys(trumps))
        plain = [card for suit in "CHSD" for card in of_suit(suit, ranks) if card not in self.trumps]
        self.suit = {card: suit_of(card) for card in plain} | dict.fromkeys(self.trumps, TRUMP)
        self.power = {card: len(ranks) - ranks.index(rank_of(card)) for card in plain}
        self.power |= {card: 100 - place for place, card in enumerate(self.trumps)}
        self._place = {card: place for place, card in enumerate((*self.trumps, *plain))}

    def sorted(self, cards: Iterable[str]) -> list[str]:
        """As a hand is held: the trumps, then black and red suits in turn, each from the top."""
        return sorted(cards, key=self._place.__getitem__)

    def among(self, cards: Iterable[str], suit: str) -> list[str]:
        return [card for card in cards if self.suit[card] == suit]

    def following(self, hand: Sequence[str], trick: Sequence[str]) -> list[str]:
        """The cards of the suit that was led or, without any, all."""
        return (self.among(hand, self.suit[trick[0]]) if trick else None) or list(hand)

    def beats(self, card: str, best: str) -> bool:
        """Of two equal cards, the one that lies first stays the best."""
        return self.power[card] > self.power[best] and self.suit[card] in (self.suit[best], TRUMP)

    def best(self, trick: Sequence[str]) -> int:
        """The place of the card that holds the trick."""
        best = 0
        for place in range(1, len(trick)):
            if self.beats(trick[place], trick[best]):
                best = place
        return best

    def lowest(self, cards: Iterable[str]) -> str:
        return min(cards, key=self.power.__getitem__)

    def run(self, cards: Container[str]) -> tuple[bool, int]:
        """Whether the top trump is among the cards, and how many in a row from there are, or are missing."""
        held = self.trumps[0] in cards
        return held, len(list(takewhile(lambda trump: (trump in cards) == held, self.trumps)))
