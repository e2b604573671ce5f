"""Deals that fit what a seat knows, and how well each of them explains the cards that were played."""

from math import exp
from typing import Any

from spieltisch.compiling.bits import count, highest
from spieltisch.compiling.jit import compiled
from spieltisch.kits.tricks.compiled.layout import Layout, after, lay_out, playable
from spieltisch.kits.tricks.compiled.policy import weigh


@compiled
def shuffle(places: Any, row: Any, gains: Any, lacks: Any, slots: Any, leeway: Any, rows: Any) -> None:
    """Fills the rows with deals, by the Metropolis walk that begins at `row`.

    A step swaps the cards of two slots, or turns those of three. `lacks` is by how much each clue is missed,
    and `gains[place, card, clue]` is what a card does for it. The squares of the misses are a deal's cost.
    A step is made if it adds less to the cost than its `leeway`.
    """
    for deal in range(len(rows)):
        for step in range(deal * len(slots) // len(rows), (deal + 1) * len(slots) // len(rows)):
            a, b, c = slots[step, 0], slots[step, 1], slots[step, 2]
            if a == c:
                continue
            cost = 0.0
            for clue in range(len(lacks)):
                gain = gains[places[a], row[b], clue] - gains[places[a], row[a], clue]
                gain += gains[places[b], row[c], clue] - gains[places[b], row[b], clue]
                gain += gains[places[c], row[a], clue] - gains[places[c], row[c], clue]
                was, now = max(lacks[clue, 0], 0.0), max(lacks[clue, 0] - gain, 0.0)
                lacks[clue, 1] = lacks[clue, 0] - gain
                cost += now * now - was * was
            if cost <= leeway[step]:
                row[a], row[b], row[c] = row[b], row[c], row[a]
                for clue in range(len(lacks)):
                    lacks[clue, 0] = lacks[clue, 1]
        for slot in range(len(row)):
            rows[deal, slot] = row[slot]


@compiled
def explain(layout: Layout, rows: Any, parties: Any, seats: int, doubt: float, odds: Any) -> None:
    """Multiplies each deal's odds by the chance that these seats would have played as they did.

    A card is taken to be e times less likely for every `doubt` eyes by which it promises less.
    """
    for deal in range(len(rows)):
        at = lay_out(layout, rows[deal], parties[deal])
        for play in range(layout.played):
            played, depth = layout.plays[play], count(at.left)
            cards = playable(layout, layout.owned[at.turn] & at.free, at.led) | 1 << played
            if seats >> at.turn & 1 and count(cards) > 1:
                weigh(layout, at, cards)
                rivals = 0.0
                while cards:
                    card = highest(cards)
                    cards ^= 1 << card
                    rivals += exp((layout.promises[depth, card] - layout.promises[depth, played]) / doubt)
                odds[deal] /= rivals
            at = after(layout, at, played)
