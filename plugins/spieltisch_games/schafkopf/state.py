"""The options of a Schafkopf table, and its state."""

from typing import Literal

from spieltisch.kits.tricks import Deal, Deals
from spieltisch_games.schafkopf.contracts import USUAL, Contract


class HouseRules(Deals, frozen=True):
    tariff: Literal[10, 20] = 10
    free_with_30: bool = False


class State(Deal, frozen=True, kw_only=True):
    """Before play come `ask`, `bid` if several want to play, and `declare`."""

    willing: tuple[int, ...] = ()
    """Who wants to play and has not passed since, forehand first."""
    declarer: int | None = None
    """During the bidding, the highest bidder."""
    rank: int = 0
    contract: Contract | None = None
    stoss: int | None = None
    """Who gave it."""
    stoss_at: int = 0
    """How many cards had been played by then."""
    retour: int | None = None

    @property
    def kind(self) -> str | None:
        return self.contract.game if self.contract else None

    @property
    def bound_ace(self) -> str | None:
        """The called ace, until a trick has been played in its suit."""
        ace = self.contract.ace if self.contract else None
        return (
            None if ace is None or any(USUAL.suit[trick.cards[0]] == ace[0] for trick in self.tricks) else ace
        )

    def known_parties(self) -> dict[int, bool]:
        """Whether each seat is on the declarer's side, for those whom the viewer can place."""
        if self.contract is None or self.declarer is None:
            return {}
        if (ace := self.contract.ace) is None:
            return {seat: seat == self.declarer for seat in self.players}
        partners = [seat for seat in self.players if ace in self.held(seat) or seat == self.retour]
        parties = {seat: False for seat in self.players if self.hands[seat].faces.known or seat == self.stoss}
        sought = next(
            (trick for trick in (*self.tricks, self.trick) if USUAL.among(trick.cards[:1], ace[0])), None
        )
        if sought:
            # Whoever has the ace must play it to this trick, unless they led it to run away.
            parties |= dict.fromkeys(sought.seats[1 : len(sought.cards)], False)
        parties |= dict.fromkeys((self.declarer, *partners), True)
        unplaced = [seat for seat in self.players if seat not in parties]
        found = sum(parties.values()) == 2
        return parties | dict.fromkeys(unplaced, not found) if found or len(unplaced) == 1 else parties
