"""What the games of the Skat family share: contracts and their values, and the auction."""

from spieltisch.kits.skat.auction import Auction
from spieltisch.kits.skat.values import (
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

__all__ = ["BASES", "BIDS", "GAMES", "GRAND", "NULL", "ORDERS", "Auction", "Contract", "Reckoning", "reckon"]
