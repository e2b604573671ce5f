"""The open-hand solver: what the counted party takes if all see all cards.

The last `exact` cards are searched through, by alpha-beta with null windows and a table. Until then each
seat plays the card that looks best, since a long hand has too many lines to search in many deals.
"""

from typing import Any

from spieltisch.compiling.bits import count, highest
from spieltisch.compiling.jit import compiled, int64, subroutine
from spieltisch.kits.tricks.compiled.layout import SLOTS, Layout, SearchPosition, after, lay_out, playable
from spieltisch.kits.tricks.compiled.policy import favourite, weigh

KEY, DEAL, LEAST, MOST, FIRST = range(5)
"""An entry of the table: the bounds of what is still to be taken, and the card to try first."""
_SCATTER = 0x2545F4914F6CDD1D


@subroutine
def _distinct(layout: Layout, at: SearchPosition, cards: int) -> int:
    """Of neighbours that are worth the same and fare alike against all other cards, the highest."""
    others = (at.left | (at.laid > 0) << at.best) & ~cards
    kept, higher = 1 << highest(cards), highest(cards)
    cards ^= kept
    while cards:
        card = highest(cards)
        cards ^= 1 << card
        apart = layout.above[card] ^ layout.above[higher] | layout.below[card] ^ layout.below[higher]
        apart = apart & others | layout.suit[card] ^ layout.suit[higher]
        if apart | layout.worth[card] ^ layout.worth[higher] | layout.beneath[card] | layout.beneath[higher]:
            kept |= 1 << card
        higher = card
    return kept


@subroutine
def _choices(layout: Layout, at: SearchPosition) -> int:
    return _distinct(layout, at, playable(layout, layout.owned[at.turn] & at.free, at.led))


@compiled
def _bound(layout: Layout, at: SearchPosition, target: int) -> int:
    """A least count if the party can reach the target, and else a greatest. Out of work, it only guesses."""
    if at.taken >= target:
        return at.taken
    if at.taken + at.rest < target:
        return at.taken + at.rest
    layout.work -= 1
    key = at.left << 3 | at.turn
    slot = key * _SCATTER >> 40 & SLOTS - 1
    least, most, card = int64(0), at.rest, int64(-1)
    if not at.laid and layout.table[slot, KEY] == key and layout.table[slot, DEAL] == layout.deal:
        least, most = int64(layout.table[slot, LEAST]), int64(layout.table[slot, MOST])
        card = layout.table[slot, FIRST]
        if at.taken + least >= target:
            return at.taken + least
        if at.taken + most < target:
            return at.taken + most

    wants = (layout.party >> at.turn & 1) != layout.ducking
    cards, weighed = _choices(layout, at), False
    found = at.taken if wants else at.taken + at.rest
    while cards:
        if card < 0 or not cards >> card & 1:
            if not weighed and count(cards) > 1:
                weigh(layout, at, cards)
                weighed = True
            card = favourite(layout, at, cards)
        cards ^= 1 << card
        value = _bound(layout, after(layout, at, card), target)
        found = max(found, value) if wants else min(found, value)
        if (found >= target) == wants or layout.work < 0:
            break

    if not at.laid:
        layout.table[slot, KEY], layout.table[slot, DEAL] = key, layout.deal
        layout.table[slot, LEAST] = found - at.taken if found >= target else least
        layout.table[slot, MOST] = most if found >= target else found - at.taken
        layout.table[slot, FIRST] = card if (found >= target) == wants else -1
    return found


@compiled
def solve(layout: Layout, rows: Any, parties: Any, cards: Any, counts: Any) -> None:
    """For each deal and each of the cards, enters the count at the end if that card is played next.

    The card -1 leaves the choice to the seat on turn.
    """
    for deal in range(len(rows)):
        now = lay_out(layout, rows[deal], parties[deal])
        for play in range(layout.played):
            now = after(layout, now, layout.plays[play])
        value = now.taken + now.rest // 2
        for choice in range(len(cards)):
            at = now if cards[choice] < 0 else after(layout, now, cards[choice])
            for _ in range(count(at.left) - layout.exact):
                layout.work -= 1
                choices = _choices(layout, at)
                if count(choices) > 1:
                    weigh(layout, at, choices)
                at = after(layout, at, favourite(layout, at, choices))
            least, most = at.taken, min(at.taken + at.rest, layout.enough)
            while least < most:
                # Many cards lead to the same count as the one before, which two searches prove.
                target = value + (value == least) if least <= value <= most else (least + most + 1) // 2
                bound = _bound(layout, at, target)
                least, most = (bound, most) if bound >= target else (least, bound)
            counts[deal, choice] = value = min(least, layout.enough)
