"""From what a seat knows to the deals that it takes for possible."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from spieltisch.kits.tricks.clues import Clue
from spieltisch.kits.tricks.compiled.guessing import explain, shuffle
from spieltisch.kits.tricks.compiled.layout import bits, new_layout, ranked
from spieltisch.kits.tricks.compiled.policy import trained_weights
from spieltisch.kits.tricks.knowledge import Knowledge

SETTLING = 30
"""The deals at the start of the walk that are thrown away, since they need not fit yet."""
STEPS = 2
"""Between two deals, for each unseen card."""
DOUBT = 24.0
"""See `explain`. The others do not see all hands, and need not play well."""


class Guesser:
    """A deal is a row of the unseen cards' bits: each seat's share in turn, and then those out of play."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        view, players = known.view, known.view.players
        self.cards = ranked(known.order, known.pack)
        self.layout = layout = new_layout(known.order, self.cards, len(players))
        layout["weights"] = trained_weights()

        spare = defaultdict(list)
        for bit, card in enumerate(self.cards):
            spare[card].append(bit)
        self.bit: dict[str, int] = {}
        """Of the cards that are known to be within somebody's reach. Of twins, this seat's own."""
        self.began: dict[int | None, list[str]] = {seat: [*known.shown[seat]] for seat in players}
        for seat in sorted(players, key=known.me.__eq__):
            for card in known.shown[seat]:
                self.bit[card] = spare[card].pop()
                layout["shown"][players.index(seat)] |= 1 << self.bit[card]
        plays = view.plays()
        for number, (seat, card) in enumerate(plays):
            layout["plays"][number] = bit = spare[card].pop()
            layout["shown"][players.index(seat)] |= 1 << bit
            self.began[seat].append(card)
        layout["played"], layout["leader"] = len(plays), players.index(plays[0][0] if plays else view.turn)
        self.unseen = np.array([spare[card].pop() for card in known.unseen], np.int64)

        places = [place for place, seat in enumerate(players) for _ in range(known.hidden[seat])]
        for top in known.covering:
            layout["cover"][len(places)] = self.bit[top]
            places.append(next(place for place, seat in enumerate(players) if top in known.shown[seat]))
        layout["place"] = len(players)
        layout["place"][: len(places)] = places
        if known.called:
            layout["called"] = bits(self.cards, [known.called])
            layout["called_suit"] = layout["suit"][self.cards.index(known.called)]

    def guess(self, count: int, rng: np.random.Generator) -> tuple[Any, Any, Any]:
        """Up to so many deals that fit, the counted party of each, and their odds."""
        rows = self._rows(count, rng)
        parties = np.array(self._parties(rows), np.int64)
        rows, parties = rows[parties >= 0], parties[parties >= 0]
        odds, known = np.ones(len(rows)), self.known
        telling = self._seats([seat for seat, size in known.hidden.items() if size])
        if self.layout["played"] and known.goal.tricks != "none":
            explain(self.layout, rows, parties, telling, DOUBT, odds)
        return rows, parties, odds

    def _rows(self, count: int, rng: np.random.Generator) -> Any:
        known, size = self.known, len(self.unseen)
        holders = [*known.view.players, None]
        # Cards beneath others are nobody's hand, so no clue speaks of them.
        places = np.where(self.layout["cover"] < 0, self.layout["place"], len(holders) - 1)[:size]
        clues = [clue for clue in (*known.clues, *self._voids()) if known.hidden.get(clue.seat, 1)]
        gains, lacks = np.zeros((len(holders), len(self.cards), len(clues))), np.zeros((len(clues), 2))
        for number, (seat, worths, least) in enumerate(clues):
            gains[holders.index(seat), :, number] = [worths.get(card, 0) for card in self.cards]
            lacks[number] = least - sum(worths.get(card, 0) for card in self.began.get(seat, ()))
        row = rng.permutation(self.unseen)
        lacks[:, 0] -= gains[places, row].sum(0)

        rows = np.empty((SETTLING + count, size), np.int64)
        steps = len(rows) * STEPS * size
        slots = rng.integers(max(size, 1), size=(steps, 3), dtype=np.uint8)
        slots[::2, 1] = slots[::2, 2]
        shuffle(places, row, gains, lacks, slots, rng.standard_exponential(steps), rows)
        return rows[SETTLING:]

    def _voids(self) -> Sequence[Clue]:
        order, clues = self.known.order, []
        for seat, suits in self.known.voids.items():
            if cards := {card for card in self.cards if order.suit[card] in suits}:
                clues.append(Clue.lacks(seat, cards, but=sum(card in cards for card in self.began[seat])))
        return clues

    def _parties(self, rows: Any) -> list[int]:
        """-1 for a deal that cannot be."""
        known = self.known
        if all(chance in (0, 1) for chance in known.attack.values()):
            return [self._counted([seat for seat, chance in known.attack.items() if chance])] * len(rows)
        shares, start = {}, 0
        for seat in known.view.players:
            shares[seat] = slice(start, start := start + known.hidden[seat])
        return [
            self._counted(
                known.party_of({seat: (*known.shown[seat], *row[at]) for seat, at in shares.items()})
            )
            for row in np.array(self.cards, object)[rows].tolist()
        ]

    def _counted(self, attackers: Collection[int] | None) -> int:
        if attackers is None:
            return -1
        everybody = (1 << len(self.known.view.players)) - 1
        return self._seats(attackers) ^ (0 if self.known.goal.tricks == "none" else everybody)

    def _seats(self, seats: Collection[int]) -> int:
        return sum(1 << place for place, seat in enumerate(self.known.view.players) if seat in seats)
