"""What one seat can work out about the cards that it does not see."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from math import comb
from typing import Any

from spieltisch.api.sight import Sight
from spieltisch.kits.tricks.clues import Clue
from spieltisch.kits.tricks.deal import Deal
from spieltisch.kits.tricks.goal import Goal
from spieltisch.kits.tricks.order import TRUMP, eyes
from spieltisch.kits.tricks.rules import TrickGame

Hands = Mapping[int, Sequence[str]]


class Knowledge:
    """A bot's count of the cards. At `easy` it remembers nothing of the tricks that were taken.

    `attack` is, for each player, the chance that they are of the party that needs more than half the eyes.
    `aside` are cards that this seat knows to be out of play.
    """

    def __init__(
        self,
        game: TrickGame[Any, Any],
        sight: Sight[Any],
        attack: Mapping[int, float],
        *,
        aside: Sequence[str] = (),
        open_cards: Hands | None = None,
    ) -> None:
        self.view: Deal = sight.view
        view, self.me, self.attack = self.view, sight.seat, attack
        self.order = order = game.order(view)
        self.pack = game.pack
        self.all_eyes = eyes(game.pack)
        self.legal = game.playable(view, self.me)
        self.shown = {
            seat: (*view.hands[seat].faces.get(()), *(open_cards or {}).get(seat, ()))
            for seat in view.players
        }
        self.hand = self.shown[self.me]
        self.hidden = {s: 0 if view.hands[s].faces.known else view.hands[s].size for s in view.players}

        remembered = (view.trick,) if sight.level == "easy" else (*view.tricks, view.trick)
        seen = Counter((*aside, *(card for cards in self.shown.values() for card in cards)))
        self.voids: dict[int, set[str]] = {seat: set() for seat in view.players}
        for trick in remembered:
            seen.update(trick.cards)
            for seat, card in trick.laid():
                if order.suit[card] != (led := order.suit[trick.cards[0]]):
                    self.voids[seat].add(led)
        self.unseen = list((Counter(game.pack) - seen).elements())
        self.out = self.unseen + [c for seat, cards in self.shown.items() if seat != self.me for c in cards]
        """All that another player may still play."""
        self._possible = {
            seat: [card for card in self.unseen if order.suit[card] not in self.voids[seat]]
            for seat in view.players
        }

        self.called: str | None = None
        """A card that must fall when its suit is next led."""
        self.covering: Sequence[str] = ()
        """Open cards under which an unseen one lies."""
        self.party_of: Callable[[Hands], Collection[int] | None] = self._public_party
        """The attackers if the hands were these, or None if they cannot be."""
        self.goal = Goal(self._more_than_half)
        self.clues: list[Clue] = []
        """What the bidding tells about the unseen cards."""

    def _more_than_half(self, made: int) -> float:
        return 1 if 2 * made > self.all_eyes else -1

    def _public_party(self, hands: Hands) -> Collection[int]:
        return [seat for seat, chance in self.attack.items() if chance > 0.5]

    @property
    def attacking(self) -> bool:
        return self.attack[self.me] > 0.5

    def friend(self, seat: int) -> float:
        """The chance that the seat plays with this one."""
        return self.attack[seat] if self.attacking else 1 - self.attack[seat]

    @property
    def foes(self) -> list[int]:
        return [seat for seat in self.view.players if self.friend(seat) < 0.75]

    def above(self, card: str) -> int:
        """How many higher cards of its suit are still out."""
        power = self.order.power
        return sum(power[other] > power[card] for other in self.order.among(self.out, self.order.suit[card]))

    def lacks(self, seat: int, wanted: Callable[[str], bool]) -> float:
        """The chance that the seat holds no such card."""
        if any(map(wanted, self.shown[seat])):
            return 0
        pool = self._possible[seat]
        size = min(self.hidden[seat], len(pool))
        return comb(len(pool) - sum(map(wanted, pool)), size) / comb(len(pool), size)

    def is_void(self, seat: int, suit: str) -> float:
        return self.lacks(seat, lambda card: self.order.suit[card] == suit)

    def can_beat(self, seat: int, best: str, led: str) -> float:
        """The chance that the seat has a higher card which it may play to this trick."""
        suit, beats = self.order.suit, self.order.beats
        following = 1 - self.lacks(seat, lambda card: suit[card] == led and beats(card, best))
        if led == TRUMP:
            return following
        trumping = 1 - self.lacks(seat, lambda card: suit[card] == TRUMP and beats(card, best))
        return min(1, following + self.is_void(seat, led) * trumping)

    def survives(self, card: str) -> float:
        """The chance that no opponent could beat the card if it were led."""
        chance = 1.0
        for seat in self.view.players:
            if foe := 1 - self.friend(seat):
                chance *= 1 - foe * self.can_beat(seat, card, self.order.suit[card])
        return chance
