"""Doppelkopf's card orders, its options and its state."""

from msgspec import Struct

from spieltisch import Secret
from spieltisch.kits.cards import SUIT_NAMES, Cards
from spieltisch.kits.tricks import Deal, Deals, Order, of_rank, of_suit

RANKS = "ATKQJ9"
OLD_LADY, FOX, CHARLIE = "CQ", "DA", "CJ"
SOLOS = {
    **{
        name: Order(RANKS, ("HT", *of_rank("Q"), *of_rank("J"), *of_suit(suit, RANKS)))
        for suit, name in SUIT_NAMES.items()
    },
    "queens": Order(RANKS, of_rank("Q")),
    "jacks": Order(RANKS, of_rank("J")),
    "notrump": Order(RANKS),
}
USUAL = SOLOS["diamonds"]
DENIALS = ("no90", "no60", "no30", "schwarz")
LAST_TRICK_TO_WED = 3


class HouseRules(Deals, frozen=True):
    poverty: bool = False
    compulsory_solo: bool = False


class Announcement(Struct, frozen=True):
    seat: int
    re: bool
    level: int
    """0 is Re or Kontra, and 1 to 4 are the denials."""
    late: bool = False
    """A Re or Kontra that was possible only as a reply."""

    @property
    def word(self) -> str:
        return DENIALS[self.level - 1] if self.level else "re" if self.re else "kontra"


class State(Deal, frozen=True, kw_only=True):
    """Before play come `reserve` and `declare`, and for a poverty `offer`, `take` and `return`."""

    reserved: tuple[int, ...] = ()
    wishes: tuple[Secret[str], ...] = ()
    """What each of them has in mind. Only the one that is played is ever told."""
    kind: str = "normal"
    """Or `wedding`, `poverty`, or the name of a solo."""
    declarer: int | None = None
    partner: int | None = None
    """In a wedding or a poverty."""
    offer: Cards = Cards.of()
    announcements: tuple[Announcement, ...] = ()

    @property
    def soloists(self) -> tuple[int, ...]:
        """Who has declared a solo in an earlier deal."""
        return self.carry

    @property
    def clarifying_trick(self) -> int | None:
        """The number of the trick that settled a wedding. Other games are settled from the first."""
        if self.kind != "wedding":
            return 1
        for number, trick in enumerate(self.tricks, 1):
            if trick.winner != self.declarer or number == LAST_TRICK_TO_WED:
                return number
        return None

    def replied_late(self, re: bool) -> bool:
        return any(said.late and said.re == re for said in self.announcements)

    def level(self, re: bool) -> int:
        """The party's highest announcement, or -1."""
        return max((said.level for said in self.announcements if said.re == re), default=-1)
