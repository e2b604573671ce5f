"""`easy` lays what fits. `normal` looks one card further, and `strong` plans its whole hand."""

from collections.abc import Sequence

from spieltisch import Move, Sight
from spieltisch.kits.tuples import without
from spieltisch_games.cheeky_rows.rules import GIFTS, HAND, State, name_of
from spieltisch_games.cheeky_rows.spread import Spread, makes_row, places_for, swept

DEPTH = {"normal": 2, "strong": 6}
BRANCHES = 2
"""Below its first card, a plan follows only so many of the best-looking ones."""
BONUS = 0.7
"""What an extra card is worth, in cards laid."""


def choose(sight: Sight[State]) -> Move:
    view, moves = sight.view, sight.moves
    if view.gifts:
        return gift(view, moves)
    hand = view.hands[sight.seat].cards
    if sight.level == "easy":
        lays = [move for move in moves if len(move) == 2]
        return sight.rng.choice(lays) if lays else ("done",)
    worth, move = _plan(view.spread, hand, view.laid, DEPTH[sight.level], None)
    # An extra card that does not fit would spoil the gift.
    sure_gift = (not hand and view.laid >= HAND) or worth >= len(hand) + GIFTS * 2
    if view.bonus and not (sight.level == "strong" and sure_gift):
        return ("draw",)
    return move or (("done",) if view.laid else moves[0])


def gift(view: State, moves: Sequence[Move]) -> Move:
    """To whoever is nearest to winning."""
    return min(moves[:-1], key=lambda move: view.left(int(move[1]) - 1))


def _plan(
    spread: Spread, hand: tuple[str, ...], laid: int, depth: int, branches: int | None
) -> tuple[float, Move | None]:
    """The worth of the best way to go on, and its first move."""
    if not hand:
        return GIFTS * 2 * (laid >= HAND), None
    steps = []
    for card in sorted(set(hand)) if depth else ():
        for place in places_for(spread, card):
            after = {**spread, place: card}
            cleared = swept(after, place[0])
            worth = 1 + BONUS * (makes_row(spread, place) + bool(cleared))
            steps.append((worth, card, place, {at: one for at, one in after.items() if at not in cleared}))
    steps.sort(key=lambda step: -step[0])
    best: tuple[float, Move | None] = 0, None
    for worth, card, place, after in steps[:branches]:
        total = worth + _plan(after, without(hand, [card]), laid + 1, depth - 1, BRANCHES)[0]
        if total > best[0]:
            best = total, (card, name_of(place))
    return best
