"""The options of a Skat table, and its state."""

from typing import Literal

from spieltisch.kits.cards import Cards
from spieltisch.kits.matadors import Auction, Contract
from spieltisch.kits.tricks import Deal, DealCount, Deals


class HouseRules(Deals, frozen=True):
    deals: DealCount = 6
    scoring: Literal["tournament", "simple"] = "tournament"
    ramsch: bool = False
    kontra: bool = False
    bock_sixty: bool = False
    bock_grand_hand: bool = False
    bock_kontra: bool = False
    bock_re: bool = False
    bock_hundred: bool = False


class State(Deal, frozen=True, kw_only=True):
    """Before play come `bid`, `take`, `discard` and `declare`. Play without a contract is Ramsch."""

    skat: Cards
    auction: Auction
    contract: Contract | None = None
    kontra: int | None = None
    """Who said it."""
    kontra_at: int = 0
    """How many cards had been played by then."""
    re: bool = False

    @property
    def declarer(self) -> int | None:
        return self.auction.winner

    @property
    def kind(self) -> str:
        return self.contract.game if self.contract else "ramsch"

    @property
    def bock_games(self) -> int:
        """Those still to play, beginning with the next deal to be scored."""
        return self.carry[0] if self.carry else 0
