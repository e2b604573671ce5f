"""`easy` builds whatever fits. `normal` seeks a way to its pile. `strong` also starves the next seat."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from spieltisch import Move, Sight
from spieltisch.kits.numbered import JOKER, number_of
from spieltisch.kits.tuples import put, without
from spieltisch.kits.turns import next_seat
from spieltisch_games.stockpile.rules import BUILDS, DISCARDS, PILE, TOP, Heaps, Player, State, fits

POSITIONS = {"normal": 40, "strong": 400}


class Spread(NamedTuple):
    """What one's own building changes."""

    heights: tuple[int, ...]
    hand: tuple[str, ...]
    discards: Heaps


def choose(sight: Sight[State]) -> Move:
    view, me = sight.view, sight.view.players[sight.seat]
    builds = [move for move in sight.moves if move[-1] in BUILDS]
    if builds and (sight.level == "easy" or builds[0][0] == PILE or not me.hand.size):
        return builds[0]
    if builds and (way := _way_on(view, me, POSITIONS[sight.level])):
        return way
    spare = [move for move in builds if me.sources()[move[0]] != JOKER]
    if sight.level == "strong" and view.stock.size > len(view.players):
        rival = view.players[next_seat(sight.seat, len(view.players), view.gone)]
        spare = [move for move in spare if not _helps(rival, len(view.builds[BUILDS.index(move[1])]))]
    return spare[0] if spare else discard(me)


def _way_on(view: State, me: Player, positions: int) -> Move | None:
    """The first move of the shortest way to the pile's card or, failing that, to a new hand."""
    start = Spread(tuple(map(len, view.builds)), me.hand.cards, me.discards)
    queue: deque[tuple[Move | None, Spread]] = deque([(None, start)])
    seen, to_new_hand = {start}, None
    while queue and len(seen) < positions:
        first, spread = queue.popleft()
        for move, after in _builds(spread):
            if any(fits(me.top or "", height) for height in after.heights):
                return first or move
            if not after.hand:
                to_new_hand = to_new_hand or first or move
            if after not in seen:
                seen.add(after)
                queue.append((first or move, after))
    return to_new_hand


def _builds(spread: Spread) -> Iterator[tuple[Move, Spread]]:
    heights, hand, discards = spread
    for height in dict.fromkeys(heights):
        index = heights.index(height)
        raised = put(heights, index, (height + 1) % TOP)
        # A joker is tried only where the number itself is not to be had.
        for card in (str(height + 1), JOKER):
            heaps = [place for place, heap in enumerate(discards) if heap[-1:] == (card,)]
            if card in hand:
                yield (card, BUILDS[index]), Spread(raised, without(hand, [card]), discards)
            for place in heaps:
                rest = put(discards, place, discards[place][:-1])
                yield (DISCARDS[place], BUILDS[index]), Spread(raised, hand, rest)
            if heaps or card in hand:
                break


def _helps(rival: Player, height: int) -> bool:
    """Whether one more card brings a building pile within the rival's reach."""
    return rival.top != JOKER and (number_of(rival.top or JOKER) - height - 2) % TOP < 3


def discard(me: Player) -> Move:
    """On its like or on the next higher card, else on a free place, else where it buries least."""

    def harm(card: str, heap: tuple[str, ...]) -> float:
        if card == JOKER:
            return 99
        if not heap:
            return 2 - number_of(card) / TOP
        fall = number_of(heap[-1]) - number_of(card)
        return fall if fall >= 0 else TOP - fall

    places = list(zip(DISCARDS, me.discards, strict=True))
    harms = {(card, name): harm(card, heap) for card in sorted(me.hand.cards) for name, heap in places}
    return min(harms, key=harms.__getitem__) if harms else ("pass",)
