"""What a hand is good for. The bots bid by it, and it gives the line of help under the buttons."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from spieltisch.kits.cards import SUITS, rank_of
from spieltisch.kits.matadors import GAMES, GRAND, NULL, ORDERS, Contract, null_risk
from spieltisch.kits.tricks import TRUMP, eyes

SKAT_GAIN = 1.35
"""What taking the skat and discarding adds to a hand's margin, on average."""
_SUIT_TRUMPS = {"CJ": 1.75, "SJ": 1.6, "HJ": 1.45, "DJ": 1.35, "A": 1.45, "T": 1.25, "K": 1.05}
_GRAND_TRUMPS = {"CJ": 2.0, "SJ": 1.7, "HJ": 1.5, "DJ": 1.4}


class Prospect(NamedTuple):
    margin: float
    """About the tricks to spare. From 0 on, the game is won more often than not."""
    contract: Contract
    value: int


def margin(game: str, cards: Sequence[str], *, leads: bool) -> float:
    if game == NULL:
        return 1.6 - 0.8 * null_risk(cards) - 0.3 * leads
    order = ORDERS[game]
    trumps = order.among(cards, TRUMP)
    suits = [
        {rank_of(card) for card in order.among(cards, suit)}
        for suit in SUITS
        if suit + "A" not in order.trumps
    ]
    if game == GRAND:
        control = sum(map(_GRAND_TRUMPS.__getitem__, trumps)) - max(0, 2 - len(trumps))
        return control + sum(_in_grand(ranks, len(trumps)) for ranks in suits) + 0.6 * leads - 8.3
    control = sum(_SUIT_TRUMPS.get(card) or _SUIT_TRUMPS.get(rank_of(card), 1.0) for card in trumps)
    return control + sum(map(_beside_trumps, suits)) + 0.15 * leads - 8.3


def _beside_trumps(ranks: set[str]) -> float:
    if "A" in ranks:
        return 1.3 + 0.85 * ("T" in ranks) + 0.15 * ("K" in ranks)
    if "T" in ranks:
        return -0.1 if len(ranks) == 1 else 0.35 + 0.25 * ("K" in ranks)
    return 0 if ranks else 0.45


def _in_grand(ranks: set[str], jacks: int) -> float:
    length = max(0, len(ranks) - 2.5) * 0.2 * jacks
    if "A" in ranks:
        return 1.5 + length + (1 + 0.3 * ("K" in ranks) if "T" in ranks else 0)
    if "T" in ranks and len(ranks) > 1:
        return 0.35 + 0.3 * ("K" in ranks) + length * 0.8
    return length * 0.5 if ranks else 0.1 * jacks


def prospects(cards: Sequence[str], *, leads: bool) -> list[Prospect]:
    """For ten cards and a skat that is yet to be taken, the best first."""
    gains = {NULL: 1.0, GRAND: 0.9}
    found = [
        Prospect(
            margin(game, cards, leads=leads) + gains.get(game, SKAT_GAIN),
            Contract(game),
            Contract(game).value(cards),
        )
        for game in GAMES
    ]
    return sorted(found, key=lambda prospect: -prospect.margin)


def suggestion(cards: Sequence[str], *, leads: bool, timid: bool = False) -> Prospect | None:
    """The dearest game that the cards will bear."""
    caution = 1.0 if timid else 0.35
    sound = [prospect for prospect in prospects(cards, leads=leads) if prospect.margin >= caution]
    return max(sound, key=lambda prospect: prospect.value, default=None)


def appeal(contract: Contract, kept: Sequence[str], skat: Sequence[str], bid: int, *, leads: bool) -> float:
    """The points to expect from declaring this, with the tournament's bonus."""
    spare = margin(contract.game, kept, leads=leads) + (0 if contract.game == NULL else eyes(skat) / 22)
    spare -= 1.0 * contract.ouvert
    value = contract.value((*kept, *skat))
    if value < bid:
        # Only Schneider could still save it.
        spare, value = min(spare - 4, 0) - 4 * (value + contract.covering(1) < bid), contract.covering(bid)
    chance = 1 / (1 + 3**-spare)
    return float(chance * (value + 50) - (1 - chance) * (2 * value + 90))


def best_discard(
    cards: Sequence[str], contracts: Sequence[Contract], bid: int, *, leads: bool
) -> tuple[str, ...]:
    def worth(contract: Contract, skat: tuple[str, ...]) -> float:
        return appeal(contract, [card for card in cards if card not in skat], skat, bid, leads=leads)

    choices = (
        (worth(contract, skat), skat)
        for contract in contracts
        if contract.game == NULL
        or margin(contract.game, cards, leads=leads) > -2.5
        or contract.value(cards) >= bid
        for skat in combinations([card for card in cards if card not in contract.order.trumps] or cards, 2)
    )
    return max(choices, default=(0, tuple(cards[-2:])))[1]
