"""Whether the rest of a deal is certain, however the cards lie that the viewer does not see."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from spieltisch.kits.tricks.deal import Deal
from spieltisch.kits.tricks.order import TRUMP, Order


def takes_the_rest(view: Deal, order: Order, seat: int, in_play: Iterable[str]) -> bool:
    """The seat is to lead, and takes every trick by drawing the trumps and playing each suit from the top."""
    if view.turn != seat or view.trick.cards:
        return False
    hand = order.sorted(view.hands[seat].cards)
    trumps = len(order.among(hand, TRUMP))
    for possible in _possible_cards(view, order, seat, in_play):
        if trumps < min(len(order.among(possible, TRUMP)), len(hand)):
            return False
        for suit in {order.suit[card] for card in hand}:
            theirs = order.among(possible, suit)
            # Their highest card can be held back for as many rounds as they have cards of the suit.
            if any(order.beats(theirs[0], card) for card in order.among(hand, suit)[: len(theirs)]):
                return False
    return True


def ducks_the_rest(view: Deal, order: Order, seat: int, in_play: Iterable[str]) -> bool:
    """Another is to lead, and the seat has a lower card for each that can come. There are no trumps."""
    if view.turn == seat or view.trick.cards:
        return False
    hand = order.sorted(view.hands[seat].cards)[::-1]
    theirs = order.sorted(set().union(*_possible_cards(view, order, seat, in_play)))[::-1]
    return not any(
        order.beats(own, led)
        for suit in {order.suit[card] for card in hand}
        for own, led in zip(order.among(hand, suit), order.among(theirs, suit), strict=False)
    )


def _possible_cards(view: Deal, order: Order, but: int, in_play: Iterable[str]) -> Iterable[list[str]]:
    """Between two tricks: for each other player, all that they may hold, from the top."""
    seen = chain(*(trick.cards for trick in view.tricks), *(hand.faces.get(()) for hand in view.hands))
    unseen = order.sorted((Counter(in_play) - Counter(seen)).elements())
    for seat in view.starting_with(but)[1:]:
        if view.hands[seat].faces.known:
            yield order.sorted(view.hands[seat].cards)
            continue
        voids = {
            order.suit[trick.cards[0]]
            for trick in view.tricks
            if order.suit[trick.cards[trick.seats.index(seat)]] != order.suit[trick.cards[0]]
        }
        yield [card for card in unseen if order.suit[card] not in voids]
