"""`easy` only draws from the stock. `normal` takes what it needs. `strong` also minds the table."""

import random

from spieltisch import Move, Sight
from spieltisch.kits.drafts import line_of, pieces_of
from spieltisch.kits.numbered import JOKER, colour_of, number_of
from spieltisch.kits.tuples import without
from spieltisch_games.ten_phases.phases import SKIP, complete, plan, points
from spieltisch_games.ten_phases.rules import Rules
from spieltisch_games.ten_phases.state import State

WHIMS = 0.15
"""How often a bot lets go of any card once the stock has run out twice. Else two may wait for each other."""


def choose(game: Rules, sight: Sight[State]) -> Move:
    view, seat, level = sight.view, sight.seat, sight.level
    hand = view.hands[seat].cards
    if view.step == "draw":
        return ("take",) if level != "easy" and _needs(view, seat, view.discards[-1], level) else ("draw",)
    if seat not in view.owners and (way := complete(view.phase(seat), hand)):
        return line_of(way)
    if additions := [move for move in sight.offers.plain if move[1] in view.table()]:
        # Real cards go first, and a run is preferred, as each card there opens it for another.
        return min(additions, key=lambda move: (move[0] == JOKER, level == "strong" and _closes(view, move)))
    return discard(game, view, seat, level, sight.rng)


def _closes(view: State, move: Move) -> bool:
    return view.table()[move[1]][0].shape != "run"


def _needs(view: State, seat: int, card: str, level: str) -> bool:
    if card in (JOKER, SKIP):
        return card == JOKER and (seat not in view.owners or card in view.wanted())
    if seat in view.owners:
        return card in view.wanted()
    phase, hand = view.phase(seat), view.hands[seat].cards
    missing = plan(phase, hand).missing
    return plan(phase, (*hand, card)).missing < missing or (
        level == "strong" and not missing and card in view.wanted()
    )


def discard(
    game: Rules, view: State, seat: int, level: str = "normal", rng: random.Random | None = None
) -> Move:
    hand, phase = view.hands[seat].cards, view.phase(seat)
    if SKIP in hand:
        victims = game.victims(view, seat)
        leader = max(victims, key=lambda other: (view.made(other), -view.hands[other].size), default=None)
        return SKIP, "discard" if leader is None else f"seat{leader + 1}"
    if rng and view.refills >= 2 and rng.random() < WHIMS:
        return rng.choice(hand), "discard"
    drafted = pieces_of(view.drafts[seat].value)
    planned = () if seat in view.owners else pieces_of(plan(phase, hand).parts)
    wanted = view.wanted() if level == "strong" else frozenset()

    def use(card: str) -> tuple[float, ...]:
        prospects = _prospects(view, seat, card) + 3 * (card in wanted) if level == "strong" else 0
        burden = rng.random() if rng and level == "easy" else points(card)
        return card == JOKER, hand.count(card) <= drafted.count(card), prospects, -burden

    return min(sorted(without(hand, planned) or hand), key=use), "discard"


def _prospects(view: State, seat: int, card: str) -> int:
    """How well a spare card goes with the others, should the plan change or a meld grow."""
    if seat in view.owners:
        return 0
    shapes = {kind.shape for kind in view.phase(seat)}
    hand = view.hands[seat].cards
    twins = sum(number_of(other) == number_of(card) for other in hand) - 1
    if "flush" in shapes:
        return sum(colour_of(other) == colour_of(card) for other in hand)
    return twins if "set" in shapes else -twins
