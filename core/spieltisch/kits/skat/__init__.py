"""What the games of the Skat family share: contracts and their values, and the auction."""

from spieltisch.kits.skat.auction import Auction
from spieltisch.kits.skat.null import null_card, null_risk
from spieltisch.kits.skat.values import (
    ANNOUNCEMENTS,
    BASES,
    BIDS,
    GAMES,
    GRAND,
    NULL,
    ORDERS,
    Contract,
    Reckoning,
    reckon,
)

__all__ = [
    "ANNOUNCEMENTS",
    "BASES",
    "BIDS",
    "GAMES",
    "GRAND",
    "NULL",
    "ORDERS",
    "Auction",
    "Contract",
    "Reckoning",
    "null_card",
    "null_risk",
    "reckon",
]
