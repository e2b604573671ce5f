"""A deal with open hands, as compiled code sees it.

A card is a bit. Each suit lies in one run from its lowest card up, and the trumps come last. Seats are
counted from forehand. The search counts what one party takes: the defenders, or attackers who duck.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from spieltisch.compiling.bits import count
from spieltisch.compiling.jit import int64, subroutine
from spieltisch.kits.tricks.order import EYES, Order

MOST_CARDS, MOST_SEATS = 56, 7
FAT = 10
"""The eyes from which a card is worth giving to a partner's trick."""
ALONE, AGAINST_ONE, ATTACKING_TEAM, DEFENDING_TEAM = ROLES = range(4)
FEATURES = 24
SLOTS = 1 << 13

_BY_CARD, _BY_SEAT = (np.int64, (MOST_CARDS,)), (np.int64, (MOST_SEATS,))
_LAYOUT = np.dtype(
    [
        # The contract.
        ("suit", *_BY_CARD),  # The cards of its suit.
        ("above", *_BY_CARD),  # Those that beat it.
        ("below", *_BY_CARD),  # Those of its suit that it beats.
        ("eyes", *_BY_CARD),
        ("worth", *_BY_CARD),  # What the search counts.
        ("eye", np.float64),  # The eyes in one unit of that.
        ("trumps", np.int64),
        ("fat", np.int64),
        ("called", np.int64),  # A card that falls when its suit is led, and not before.
        ("called_suit", np.int64),
        ("ducking", np.int64),  # Whether the counted party wants as little as possible.
        ("enough", np.int64),  # From this count on, more makes no difference.
        ("seats", np.int64),
        # What is the same in every guessed deal.
        ("shown", *_BY_SEAT),  # With the cards that the seat has played.
        ("place", *_BY_CARD),  # For each unseen card of a deal's row, its seat. `seats` is out of play.
        ("cover", *_BY_CARD),  # And the card that lies on it, or -1.
        ("leader", np.int64),  # Of the first trick.
        ("plays", *_BY_CARD),  # The cards so far, in their order.
        ("played", np.int64),  # How many they are.
        # The guessed deal.
        ("deal", np.int64),  # Its number, which keeps its entries in the table apart.
        ("party", np.int64),
        ("owned", *_BY_SEAT),
        ("beneath", *_BY_CARD),
        ("side", *_BY_SEAT),  # The seats of its party.
        ("foes", *_BY_SEAT),  # The cards of the other party.
        ("role", *_BY_SEAT),
        # The search.
        ("weights", np.float64, (len(ROLES), 2, FEATURES)),
        ("exact", np.int64),  # How many cards at the end are searched through.
        ("work", np.int64),  # The positions that it may still look at.
        ("promises", np.float64, (MOST_CARDS + 1, MOST_CARDS)),  # By the cards left, and by card.
        ("table", np.int64, (SLOTS, 5)),
    ]
)
Layout: TypeAlias = Any
"""One record of that type. Compiled code is handed it as a bare pointer, which makes calls cheap."""


class SearchPosition(NamedTuple):
    turn: int
    left: int
    """The cards that are yet to be played."""
    free: int
    """Those of them that are not covered."""
    taken: int
    """By the counted party."""
    rest: int
    """What nobody has taken yet, with the trick on the table."""
    laid: int
    """How many cards lie there. Without any, the fields below mean nothing."""
    led: int
    best: int
    holder: int
    stake: int


@lru_cache(maxsize=64)
def ranked(order: Order, pack: tuple[str, ...]) -> tuple[str, ...]:
    """The cards by their bits."""
    return tuple(order.sorted(pack)[::-1])


def bits(cards: Sequence[str], wanted: Container[str]) -> int:
    return sum(1 << bit for bit, card in enumerate(cards) if card in wanted)


@lru_cache(maxsize=64)
def _ranking(order: Order, cards: tuple[str, ...]) -> dict[str, Any]:
    ranking = {name: np.zeros(MOST_CARDS, np.int64) for name in ("suit", "above", "below", "eyes")}
    for bit, card in enumerate(cards):
        suit = order.among(cards, order.suit[card])
        ranking["suit"][bit], ranking["eyes"][bit] = bits(cards, suit), EYES[card]
        ranking["above"][bit] = bits(cards, [other for other in cards if order.beats(other, card)])
        ranking["below"][bit] = bits(cards, [other for other in suit if order.beats(card, other)])
    fat = [card for card in cards if EYES[card] >= FAT]
    return {**ranking, "trumps": bits(cards, order.trumps), "fat": bits(cards, fat)}


def new_layout(order: Order, cards: tuple[str, ...], seats: int) -> Layout:
    """For a party that wants eyes. `cards` are `ranked`."""
    layout = np.zeros(1, _LAYOUT)[0]
    for name, value in _ranking(order, cards).items():
        layout[name] = value
    layout["worth"], layout["eye"], layout["enough"] = layout["eyes"], 1, layout["eyes"].sum()
    layout["seats"], layout["cover"] = seats, -1
    return layout


@subroutine
def lay_out(layout: Layout, row: Any, party: int) -> SearchPosition:
    """Gives the unseen cards to their places. The result is the position before the first card."""
    layout.deal += 1
    layout.party = party
    left = covered = rest = int64(0)
    for seat in range(layout.seats):
        layout.owned[seat] = layout.shown[seat]
    for slot in range(len(row)):
        if layout.place[slot] < layout.seats:
            layout.owned[layout.place[slot]] |= 1 << row[slot]
        if layout.cover[slot] >= 0:
            layout.beneath[layout.cover[slot]] = 1 << row[slot]
            covered |= 1 << row[slot]
    for seat in range(layout.seats):
        side = party if party >> seat & 1 else party ^ (1 << layout.seats) - 1
        layout.side[seat], layout.foes[seat] = side, 0
        team = AGAINST_ONE if count(side) == layout.seats - 1 else ATTACKING_TEAM + (party >> seat & 1)
        layout.role[seat] = ALONE if count(side) == 1 else team
        for other in range(layout.seats):
            layout.foes[seat] |= 0 if side >> other & 1 else layout.owned[other]
        left |= layout.owned[seat]
    for card in range(MOST_CARDS):
        rest += layout.worth[card] * (left >> card & 1)
    none = int64(0)
    return SearchPosition(layout.leader, left, left ^ covered, none, rest, none, none, none, none, none)


@subroutine
def next_seat(layout: Layout, seat: int) -> int:
    return seat + 1 if seat + 1 < layout.seats else 0


@subroutine
def playable(layout: Layout, hand: int, led: int) -> int:
    """`led` is a suit, or 0 for the seat that leads. Nobody runs away from the called card here."""
    if hand & layout.called and hand != layout.called:
        if led == layout.called_suit:
            return int64(layout.called)
        hand ^= layout.called if led else hand & layout.called_suit ^ layout.called
    return hand & led if hand & led else hand


@subroutine
def after(layout: Layout, at: SearchPosition, card: int) -> SearchPosition:
    left, free = at.left ^ 1 << card, at.free ^ 1 << card | layout.beneath[card]
    led, best, holder, stake = at.led, at.best, at.holder, at.stake + layout.worth[card]
    if not at.laid:
        led = layout.suit[card]
    if not at.laid or layout.above[best] >> card & 1:
        best, holder = card, at.turn
    if at.laid + 1 < layout.seats:
        turn = next_seat(layout, at.turn)
        return SearchPosition(turn, left, free, at.taken, at.rest, at.laid + 1, led, best, holder, stake)
    taken, none = at.taken + stake * (layout.party >> holder & 1), int64(0)
    return SearchPosition(holder, left, free, taken, at.rest - stake, none, none, none, none, none)
