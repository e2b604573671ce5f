"""Cards as the solvers number them, suit by suit from the ace up, and the places of a deal."""

from collections.abc import Sequence

RANKS = 13
ACE, KING = 0, 12
NAMES = tuple(suit + rank for suit in "CSHD" for rank in "A23456789TJQK")
NUMBERS = {name: card for card, name in enumerate(NAMES)}

COLUMNS = tuple(range(n * (n + 1) // 2, (n + 1) * (n + 2) // 2) for n in range(7))
"""Each column's places in the deck, from the bottom up."""
STOCK = range(28, 52)
FACE_UP = tuple(column[-1] for column in COLUMNS)
DEPTH = {place: column[-1] - place for column in COLUMNS for place in column}
"""How many cards lie on a place."""

HOME = 7
"""The foundation as a move's target, after the columns 0 to 6."""

Move = tuple[int, int]
"""A card and its target. A plan is a list of moves, and leaves out the draws between them."""


def parents(card: int) -> tuple[int, ...]:
    """The two cards on which this one may lie in a column."""
    suit, rank = divmod(card, RANKS)
    return () if rank == KING else tuple(other * RANKS + rank + 1 for other in ((2, 3), (0, 1))[suit // 2])


def ace_depth(deck: Sequence[int]) -> int:
    """The fewest cards that lie on an ace. An ace in the stock has none."""
    return min(DEPTH.get(place, 0) for place, card in enumerate(deck) if card % RANKS == ACE)


def opening_moves(deck: Sequence[int]) -> int:
    """How many of the seven open cards can be played before anything else is."""
    shown = {deck[place] for place in FACE_UP}
    return sum(card % RANKS == ACE or not shown.isdisjoint(parents(card)) for card in shown)
