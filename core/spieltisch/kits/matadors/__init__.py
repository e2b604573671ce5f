"""For trick games whose value is counted by matadors: contracts, their values, and the auction."""

from spieltisch.kits.matadors.auction import Auction
from spieltisch.kits.matadors.null import null_card, null_risk
from spieltisch.kits.matadors.values import (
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
    reckon_lost,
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
    "reckon_lost",
]
