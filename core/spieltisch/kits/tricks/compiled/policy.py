"""How promising a card looks at a glance, to a seat that sees all hands.

It is a weighted sum, in eyes. `scripts/train-tricks` finds the weights, which differ by the seat's role
and between leading and following.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from spieltisch.compiling.bits import count, highest
from spieltisch.compiling.jit import subroutine
from spieltisch.kits.tricks.compiled.layout import FEATURES, Layout, SearchPosition, next_seat, playable

WEIGHTS = files(__package__) / "weights.json"


@cache
def trained_weights() -> Any:
    return np.array(json.loads(WEIGHTS.read_bytes()))


@subroutine
def _features(layout: Layout, at: SearchPosition, card: int) -> tuple[float, ...]:
    seat, suit, eyes = at.turn, layout.suit[card], layout.eyes[card]
    holds = _holds(layout, at, card)

    # Who takes the trick if each of the others plays their highest card.
    led = at.led if at.laid else suit
    best, holder = (card, seat) if holds else (at.best, at.holder)
    top, taker, other, takers, can_give, must_give = best, holder, seat, 0, 0, 0
    for _ in range(at.laid + 1, layout.seats):
        other = next_seat(layout, other)
        cards = playable(layout, layout.owned[other] & at.free, led)
        if layout.above[top] >> highest(cards) & 1:
            top, taker, takers = highest(cards), other, cards & layout.above[best]
        can_give |= (cards & layout.fat != 0) << other
        must_give |= (cards & ~layout.fat == 0) << other
    ours = 2.0 * (layout.side[seat] >> taker & 1) - 1
    last = taker - 1 if taker else layout.seats - 1

    # What the card could do later.
    hand, foes = layout.owned[seat] & at.free, layout.foes[seat] & at.left
    mine, theirs = hand & suit ^ 1 << card, foes & suit
    trump = 1.0 * (suit == layout.trumps)
    plain, master = 1 - trump, 1.0 * (theirs & layout.above[card] == 0)
    height = count(theirs & layout.below[card]) / (count(theirs) + 0.5)
    exposed = mine & layout.fat != 0 and theirs & layout.above[highest(mine)] != 0
    their_trumps, my_trumps = count(foes & layout.trumps), count(hand & layout.trumps)
    their_share = their_trumps / max(layout.seats - count(layout.side[seat]), 1)

    return (
        ours * (at.stake * layout.eye + eyes),
        ours,
        ours * count(can_give & layout.side[taker]),
        ours * count(must_give & ~layout.side[taker]),
        ours * (count(takers) == 1),  # The taker has to spend their best card,
        ours * (layout.suit[top] != led),  # or a trump.
        1.0 * (taker == seat),
        1.0 * (holds and taker != seat),
        1.0 * (layout.side[seat] >> last & 1),  # We play last to the next trick.
        trump,
        trump * master,
        trump * height,
        trump * eyes / 10,
        trump * (their_trumps == 0),
        trump * max(min(my_trumps - their_share, 2.0), -2.0),
        plain * master,
        plain * master * eyes / 10,
        plain * (1 - master) * eyes / 10,
        plain * height,
        plain * (theirs == 0),
        plain * master * (their_trumps == 0),
        plain * (my_trumps > 0) / (1 + count(mine)),  # It brings a ruff nearer.
        plain * (exposed and count(mine) == 1),  # It bares a fat card.
        plain * count(theirs) / 4,
    )


@subroutine
def _holds(layout: Layout, at: SearchPosition, card: int) -> bool:
    return not at.laid or layout.above[at.best] >> card & 1 != 0


@subroutine
def weigh(layout: Layout, at: SearchPosition, cards: int) -> None:
    """Enters the promise of each card for this position. A seat that ducks likes its highest safe card."""
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        promise = 0.0
        if layout.ducking:
            promise += count(layout.below[card]) * (-1 if _holds(layout, at, card) else 1)
        else:
            values = _features(layout, at, card)
            for feature in range(FEATURES):
                promise += values[feature] * layout.weights[layout.role[at.turn], min(at.laid, 1), feature]
        layout.promises[count(at.left), card] = promise


@subroutine
def favourite(layout: Layout, at: SearchPosition, cards: int) -> int:
    """The most promising of cards that were weighed."""
    depth, chosen = count(at.left), highest(cards)
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        if layout.promises[depth, card] >= layout.promises[depth, chosen]:
            chosen = card
    return chosen
