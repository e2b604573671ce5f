"""`strong` without numba: it deals the unseen cards in some ways that fit, and plays each deal out."""

import random
from collections.abc import Collection
from typing import Any

from spieltisch.api.sight import Sight
from spieltisch.kits.tricks.knowledge import Knowledge
from spieltisch.kits.tricks.order import EYES, TRUMP, eyes

SAMPLES = 24
TRIES = 8 * SAMPLES
HABIT = 0.03
"""The head start of the card that the rules of thumb chose, so that noise alone does not overturn it."""


def best_by_sampling(known: Knowledge, habit: str, sight: Sight[Any]) -> str:
    worths, samples = dict.fromkeys(known.legal, 0.0), 0
    for _ in range(TRIES):
        if samples == SAMPLES or sight.out_of_time():
            break
        guess = _guess(known, sight.rng)
        if guess is None or (attackers := known.party_of(guess[0])) is None:
            continue
        samples += 1
        for card in worths:
            worths[card] += _Playout(known, *guess, attackers).worth(card)
    worths[habit] += HABIT * max(samples, 1)
    return max(worths, key=worths.__getitem__)


def _guess(known: Knowledge, rng: random.Random) -> tuple[dict[int, list[str]], dict[str, str]] | None:
    """Everybody's hand, and the card beneath each covering one. None is a dead end."""
    suit = known.order.suit
    hands = {seat: list(cards) for seat, cards in known.shown.items()}
    room: dict[int | None, int] = {seat: size for seat, size in known.hidden.items() if size}
    room[None] = len(known.unseen) - sum(room.values())
    rest: list[str] = []
    cards = rng.sample(known.unseen, len(known.unseen))
    cards.sort(key=lambda card: -sum(suit[card] in voids for voids in known.voids.values()))
    for card in cards:
        weights = [size * _leaning(known, seat, suit[card]) for seat, size in room.items()]
        if not any(weights):
            return None
        (seat,) = rng.choices(list(room), weights)
        room[seat] -= 1
        (rest if seat is None else hands[seat]).append(card)
    rng.shuffle(rest)
    return hands, dict(zip(known.covering, rest, strict=False))


def _leaning(known: Knowledge, seat: int | None, suit: str) -> float:
    if seat is None:
        return 0.2 if suit == TRUMP and not known.covering else 1
    if suit in known.voids[seat]:
        return 0
    return 1 + known.attack[seat] if suit == TRUMP else 1


class _Playout:
    """The rest of a deal, played greedily by seats that see all cards."""

    def __init__(
        self,
        known: Knowledge,
        hands: dict[int, list[str]],
        beneath: dict[str, str],
        attackers: Collection[int],
    ) -> None:
        self.known = known
        self.order = known.order
        self.hands = {seat: self.order.sorted(hand) for seat, hand in hands.items()}
        self.beneath = beneath
        self.attacks = {seat: seat in attackers for seat in hands}
        self.called = known.called

    def worth(self, first: str) -> float:
        """For the seat that plays this card now: mostly whether it wins, and a little by how much."""
        view, attacks = self.known.view, self.attacks
        half = self.known.all_eyes / 2
        defended = view.eyes_of([seat for seat in attacks if not attacks[seat]])
        seats, trick = view.trick.seats, list(view.trick.cards)
        self._lay(self.known.me, first, trick)
        while trick or self.hands[seats[0]]:
            for place in range(len(trick), len(seats)):
                choose = self._follow if trick else self._lead
                self._lay(seats[place], choose(seats, trick), trick)
            winner = seats[self.order.best(trick)]
            defended += 0 if attacks[winner] else eyes(trick)
            seats, trick = view.starting_with(winner), []
        worth = (defended >= half) * 0.5 + defended / half
        return -worth if attacks[self.known.me] else worth

    def _lay(self, seat: int, card: str, trick: list[str]) -> None:
        self.hands[seat].remove(card)
        if card in self.beneath:
            self.hands[seat] = self.order.sorted((*self.hands[seat], self.beneath[card]))
        trick.append(card)

    def _legal(self, seat: int, led: str) -> list[str]:
        suit, hand = self.order.suit, self.hands[seat]
        following = [card for card in hand if suit[card] == led]
        return [self.called] if self.called and self.called in following else following or hand

    def _tops(self, seats: tuple[int, ...], led: str, attacking: bool) -> list[str]:
        """The highest card that each of these seats of one party could play. Hands are sorted."""
        return [self._legal(seat, led)[0] for seat in seats if self.attacks[seat] == attacking]

    def _cheapest(self, cards: list[str]) -> str:
        power = self.order.power
        return min(cards, key=lambda card: EYES[card] + power[card] / 12)

    def _lead(self, seats: tuple[int, ...], trick: list[str]) -> str:
        order, hand, attacking = self.order, self.hands[seats[0]], self.attacks[seats[0]]
        tops = {order.suit[card]: card for card in reversed(hand)}
        sure = []
        for suit, card in tops.items():
            threats = self._tops(seats[1:], suit, not attacking)
            if not any(order.beats(threat, card) for threat in threats):
                if suit == TRUMP and attacking and order.among(threats, TRUMP):
                    return card
                sure.append(card)
        return (
            max(sure, key=lambda card: EYES[card] - order.power[card] / 6) if sure else self._cheapest(hand)
        )

    def _follow(self, seats: tuple[int, ...], trick: list[str]) -> str:
        order, seat, later = self.order, seats[len(trick)], seats[len(trick) + 1 :]
        led, attacking = order.suit[trick[0]], self.attacks[seat]
        legal = self._legal(seat, led)
        if len(legal) == 1:
            return legal[0]
        place = order.best(trick)
        best, threats = trick[place], self._tops(later, led, not attacking)

        def holds(card: str) -> bool:
            return not any(order.beats(threat, card) for threat in threats)

        ours = self.attacks[seats[place]] == attacking and holds(best)
        if not ours:
            ours = any(order.beats(card, best) and holds(card) for card in self._tops(later, led, attacking))
        richest = legal if ours else [card for card in legal if order.beats(card, best) and holds(card)]
        if richest:
            return max(richest, key=lambda card: EYES[card] - order.power[card] / 12)
        return self._cheapest(legal)
