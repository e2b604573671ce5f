"""How a bot chooses its card: by what the trick is likely to bring, less what the card could bring later."""

from typing import Any

from spieltisch.api.sight import Sight
from spieltisch.kits.tricks.foresight import foresee
from spieltisch.kits.tricks.knowledge import Knowledge
from spieltisch.kits.tricks.order import EYES, TRUMP, eyes
from spieltisch.kits.tricks.sampling import best_by_sampling

MISJUDGMENT = 3.0
"""By about how many eyes `easy` is wrong about a card."""
EYES_TO_COME = 3.5
"""What each player adds to a trick, on average."""
TRICK_WORTH = 11
"""What it is worth to take a later trick, beside the card's own eyes."""


def card_to_win(known: Knowledge, sight: Sight[Any]) -> str:
    """The card for a seat whose party wants eyes."""
    if len(known.legal) == 1:
        return known.legal[0]
    if sight.level == "easy":
        return max(
            known.legal, key=lambda card: _worth_to_novice(known, card) + sight.rng.gauss(0, MISJUDGMENT)
        )
    worth = _worth_following if known.view.trick.cards else _worth_leading
    habit = max(known.legal, key=lambda card: worth(known, card))
    if ahead := foresee(known, sight, known.legal):
        return ahead.best(habit)
    return best_by_sampling(known, habit, sight) if sight.level == "strong" else habit


def card_to_duck(known: Knowledge) -> str:
    """The card for a seat that wants no eyes: the most dangerous one that is unlikely to take this trick."""

    def worth(card: str) -> float:
        cards = (*known.view.trick.cards, card)
        takes = float(known.order.best(cards) == len(cards) - 1)
        for seat in known.view.trick.seats[len(cards) :]:
            takes *= 1 - 0.6 * known.can_beat(seat, card, known.order.suit[cards[0]])
        danger = (EYES[card] + 8) / (1 + known.above(card)) + EYES[card] / 2
        return danger / 2 - takes * (_stake(known, cards) + 4)

    return max(known.legal, key=worth)


def _stake(known: Knowledge, cards: tuple[str, ...]) -> float:
    return eyes(cards) + EYES_TO_COME * (len(known.view.players) - len(cards))


def _chance_of_trick(known: Knowledge, cards: tuple[str, ...]) -> float:
    """That this seat's party takes the trick which begins with these cards."""
    seats, place = known.view.trick.seats, known.order.best(cards)
    best, led = cards[place], known.order.suit[cards[0]]
    ours = known.friend(seats[place])
    for seat in seats[len(cards) :]:
        beats, friend = known.can_beat(seat, best, led), known.friend(seat)
        # A partner who can beat this card may still fall short of the one that beats it.
        rescue = beats * (0.8 if known.friend(seats[place]) < 0.5 else 0.35)
        ours += friend * (1 - ours) * rescue - (1 - friend) * ours * beats
    return ours


def _worth_later(known: Knowledge, card: str) -> float:
    order = known.order
    suit, above = order.suit[card], known.above(card)
    mine = order.among(known.hand, suit)
    if suit == TRUMP:
        takes = 0.4 + 0.6 / (1 + 0.5 * above)
    elif above:
        guarded = sum(order.power[other] < order.power[card] for other in mine) >= above
        takes = 0.4 / above if guarded else 0
    else:
        takes = 0.15 + 0.65 * known.survives(card)
    worth = takes * (EYES[card] + TRICK_WORTH) - (1 - takes) * EYES[card] * 0.6 + order.power[card] % 50 / 50
    if suit != TRUMP and order.among(known.hand, TRUMP):
        # The last cards of a suit stand in the way of trumping it.
        worth -= 1.5 / len(mine)
    return worth


def _worth_following(known: Knowledge, card: str) -> float:
    cards = (*known.view.trick.cards, card)
    return (2 * _chance_of_trick(known, cards) - 1) * _stake(known, cards) - _worth_later(known, card)


def _worth_leading(known: Knowledge, card: str) -> float:
    order, worth = known.order, _worth_following(known, card)
    suit = order.suit[card]
    if suit == TRUMP:
        theirs = 1 - min(known.is_void(seat, TRUMP) for seat in known.foes)
        mine, out = len(order.among(known.hand, TRUMP)), len(order.among(known.out, TRUMP))
        long = mine * (len(known.view.players) - 1) >= out
        # Drawing trumps makes the long hand's aces safe. The defenders leave that to the attack.
        return worth + (theirs * (13 if long else 6) - 5 * (1 - theirs) if known.attacking else -4)
    if known.called and suit == order.suit[known.called]:
        # The defenders seek the called ace in the hope of trumping it, and its own side waits.
        return worth + (-20 if known.attacking else 10)
    return worth + (0 if known.above(card) else 4 * known.survives(card))


def _worth_to_novice(known: Knowledge, card: str) -> float:
    """It leads its aces at once and hoards its trumps. It grabs a trick whoever is yet to play, and is too
    thrifty to give eyes to a partner."""
    order, trick = known.order, known.view.trick
    if not trick.cards:
        return _worth_following(known, card) + (
            -8 if order.suit[card] == TRUMP else 8 * (not known.above(card))
        )
    place = order.best(trick.cards)
    grabs = order.beats(card, trick.cards[place]) and trick.seats[place] in known.foes
    return (_stake(known, (*trick.cards, card)) if grabs else -EYES[card]) - _worth_later(known, card) / 2
