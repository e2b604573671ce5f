"""A match of Ten Phases at one moment."""

from typing import Literal

from msgspec import Struct

from spieltisch import Secret
from spieltisch.kits.cards import Cards
from spieltisch.kits.drafts import Draft, Layout, pieces_of
from spieltisch.kits.melds import Meld, MeldKind
from spieltisch.kits.tuples import without
from spieltisch_games.ten_phases.phases import PHASES, Phase, fitting


class State(Struct, frozen=True):
    hands: tuple[Cards, ...]
    stock: Cards
    discards: tuple[str, ...]
    """The top card is the last."""
    phases: tuple[int, ...]
    """How many each seat had made before this round."""
    drafts: tuple[Secret[Layout], ...]
    turn: int
    step: Literal["draw", "play", "scored"] = "draw"
    melds: Layout = ()
    owners: tuple[int, ...] = ()
    """Who laid each meld."""
    skipped: tuple[int, ...] = ()
    """Who is to miss their next turn."""
    drawn: Secret[str] | None = None
    last: tuple[int, str, str] | None = None
    """Who moved a card last, which one, and to where."""
    refills: int = 0
    gone: tuple[int, ...] = ()
    rounds: tuple[tuple[int, ...], ...] = ()

    def phase(self, seat: int) -> Phase:
        return PHASES[self.phases[seat]]

    def made(self, seat: int) -> int:
        return self.phases[seat] + (seat in self.owners)

    def kind(self, index: int) -> MeldKind:
        owner = self.owners[index]
        return self.phase(owner)[index - self.owners.index(owner)]

    def table(self) -> dict[str, tuple[MeldKind, Meld]]:
        """The melds by their tokens."""
        return {f"m{index + 1}": (self.kind(index), meld) for index, meld in enumerate(self.melds)}

    def wanted(self) -> frozenset[str]:
        """The cards that fit some meld."""
        return frozenset[str]().union(*(fitting(*meld) for meld in self.table().values()))

    def draft(self, seat: int) -> Draft:
        groups = self.drafts[seat].value or ((),) * len(self.phase(seat))
        return Draft(groups, self.hands[seat].cards, place="part", fixed=True)

    def loose(self, seat: int) -> tuple[str, ...]:
        """The cards that can be discarded: those outside the draft, unless all are in it."""
        hand = self.hands[seat].cards
        return without(hand, pieces_of(self.drafts[seat].value)) or hand


def no_draft(seat: int) -> Secret[Layout]:
    return Secret((), seat, private=True)
