"""How bots play a null game, on either side."""

from collections.abc import Sequence

from spieltisch.kits.cards import SUITS
from spieltisch.kits.matadors.values import NULL, ORDERS
from spieltisch.kits.tricks.knowledge import Knowledge

_ORDER = ORDERS[NULL]


def null_risk(cards: Sequence[str]) -> float:
    """How far a hand is from being safe. The lowest of a suit is safe as the seven, the next as the nine."""
    total = 0.0
    for suit in SUITS:
        powers = sorted(_ORDER.power[card] for card in _ORDER.among(cards, suit))
        worst = max((power - 1 - 2 * place for place, power in enumerate(powers)), default=0)
        total += max(worst, 0) * (1 if len(powers) == 1 else 1.5)
    return total


def null_card(known: Knowledge, declarer: int) -> str:
    trick, power = known.view.trick, _ORDER.power
    if not trick.cards:
        # The declarer gets off lead, and the others make it hard to stay under.
        others = known.foes if known.me == declarer else [declarer]
        return max(
            known.legal,
            key=lambda card: (
                (1 - min(known.is_void(seat, card[0]) for seat in others))
                * (known.above(card) + 9 - power[card])
            ),
        )
    place = _ORDER.best(trick.cards)
    under = [card for card in known.legal if not _ORDER.beats(card, trick.cards[place])]
    follows = known.legal[0][0] == trick.cards[0][0]
    if known.me == declarer and not follows:
        return min(
            known.legal, key=lambda card: (null_risk([c for c in known.hand if c != card]), -power[card])
        )
    if known.me == declarer or trick.seats[place] == declarer:
        return max(under, key=power.__getitem__) if under else _ORDER.lowest(known.legal)
    if follows and declarer in trick.seats[len(trick.cards) :]:
        return max(under, key=power.__getitem__) if under else _ORDER.lowest(known.legal)
    return max(known.legal, key=power.__getitem__)
