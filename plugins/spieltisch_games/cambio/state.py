"""Where Cambio's cards lie. A place is a seat's letter and a number, such as `b3`."""

from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spieltisch import NOBODY, Piece
from spieltisch.kits.cards import Cards, rank_of
from spieltisch.kits.glimpses import Glimpses
from spieltisch.kits.races import Race
from spieltisch.kits.tuples import put

JOKER = "X"

Phase = Literal["memorise", "draw", "place", "snap", "power", "looking", "queen", "scored"]
Power = Literal["own", "other", "jack", "queen"]
POWERS: dict[str, Power] = {"7": "own", "8": "own", "9": "other", "T": "other", "J": "jack", "Q": "queen"}


def points_of(card: str) -> int:
    if card in ("HK", "DK"):
        return -1
    return 0 if card == JOKER else min("A23456789TJQK".index(rank_of(card)) + 1, 10)


@cache
def place_name(seat: int, index: int) -> str:
    return f"{ascii_lowercase[seat]}{index + 1}"


def owner(place: str) -> int:
    return ascii_lowercase.index(place[0])


class Discard(Struct, frozen=True):
    id: int
    face: str


class State(Struct, frozen=True):
    layouts: tuple[tuple[Piece | None, ...], ...]
    """A card keeps its id from the stock to the discards, since everyone can watch where it goes."""
    stock: Cards
    turn: int
    taken: int
    """How many cards have left the stock in this match, which is the next one's id."""
    phase: Phase = "memorise"
    unready: tuple[int, ...] = ()
    """Who has not finished with the first look."""
    discards: tuple[Discard, ...] = ()
    drawn: Piece | None = None
    glimpses: Glimpses = ()
    race: Race | None = None
    races: int = 0
    power: Power | None = None
    chosen: tuple[str, ...] = ()
    """The places of the last move. They are the queen's two cards, or the gap for a gift."""
    giver: int | None = None
    knocker: int | None = None
    rounds: tuple[tuple[int, ...], ...] = ()
    gone: tuple[int, ...] = ()

    def cards(self, *seats: int) -> Iterator[tuple[str, Piece]]:
        """The places and cards of these seats."""
        for seat in seats:
            yield from ((place_name(seat, at), card) for at, card in enumerate(self.layouts[seat]) if card)

    def places(self, *seats: int) -> list[str]:
        return [place for place, _ in self.cards(*seats)]

    def card(self, place: str) -> Piece:
        card = self.layouts[owner(place)][int(place[1:]) - 1]
        assert card, f"{place} is a gap"
        return card

    def with_card(self, place: str, card: Piece | None) -> "State":
        """With that card face down in that place, which may be one past the last."""
        layout = put(self.layouts[owner(place)], int(place[1:]) - 1, card and card.shown_to(NOBODY))
        return replace(self, layouts=put(self.layouts, owner(place), layout))

    def with_discard(self, card: Piece) -> "State":
        return replace(self, discards=(*self.discards, Discard(card.id, card.face.value)))

    @property
    def task(self) -> str:
        """What is waited for. A gift interrupts the phase."""
        return self.phase if self.giver is None else "give"

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.layouts)) if seat not in self.gone]

    @property
    def unfrozen(self) -> list[int]:
        return [seat for seat in self.present if seat != self.knocker]

    @property
    def can_draw(self) -> bool:
        return self.stock.size > 0 or len(self.discards) > 1
