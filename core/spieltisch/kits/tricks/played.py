"""The node ids of a deal's cards, by which they glide from a hand to the trick and on."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from spieltisch.kits.tricks.deal import Trick


class PlayedCards(NamedTuple):
    copies: dict[tuple[int, str], int]
    """How often each seat has played each card."""
    names: list[str]
    """Of the cards of the last trick and of the one on the table."""
    tricks: dict[int | None, int]
    """How many each seat has taken."""


def in_tricks(tricks: tuple[Trick, ...]) -> PlayedCards:
    copies = dict(Counter(chain.from_iterable(map(Trick.laid, tricks[:-1]))))
    names = [node_id(copies, seat, card) for last in tricks[-1:] for seat, card in last.laid()]
    return PlayedCards(copies, names, Counter([taken.winner for taken in tricks]))


def with_trick(before: PlayedCards, trick: Trick) -> PlayedCards:
    copies = before.copies.copy()
    names = [node_id(copies, seat, card) for seat, card in trick.laid()]
    return PlayedCards(copies, before.names + names, before.tricks)


def node_id(copies: dict[tuple[int, str], int], seat: int, card: str) -> str:
    # A card is named after its owner too, so that it never trades places with its twin in another hand.
    copy = copies[seat, card] = copies.get((seat, card), 0) + 1
    return f"{seat}.{card}" if copy == 1 else f"{seat}.{card}.{copy}"
