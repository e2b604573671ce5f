"""`easy` only draws from the stock. `normal` takes what it needs. `strong` also counts cards."""

import random
from collections import Counter

from spieltisch import Move, Sight
from spieltisch.kits.drafts import lay_move, pieces_of
from spieltisch.kits.numbered import JOKER, colour_of, number_of
from spieltisch.kits.tuples import without
from spieltisch_games.ten_phases.phases import DECK, SKIP, complete, plan, points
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
        return lay_move(way)
    if additions := [move for move in sight.moves if move[1] in view.table()]:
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
    hand, loose, phase = view.hands[seat].cards, view.loose(seat), view.phase(seat)
    if SKIP in loose:
        victims = game.victims(view, seat)
        leader = max(victims, key=lambda other: (view.made(other), -view.hands[other].size), default=None)
        return SKIP, "discard" if leader is None else f"seat{leader + 1}"
    if rng and view.refills >= 2 and rng.random() < WHIMS:
        return rng.choice(loose), "discard"
    planned = () if seat in view.owners else pieces_of(plan(phase, hand).parts)
    spare = sorted({*without(hand, planned)} & {*loose} or {*loose})
    unseen = (
        Counter(DECK) - Counter(hand + view.discards + pieces_of(view.melds)) if level == "strong" else None
    )
    wanted = view.wanted() if unseen else frozenset()

    def use(card: str) -> tuple[float, ...]:
        prospects = _prospects(view, seat, card, unseen) + 6 * (card in wanted) if unseen else 0
        burden = rng.random() if rng and level == "easy" else points(card)
        return card == JOKER, prospects, -burden

    return min(spare, key=use), "discard"


def _prospects(view: State, seat: int, card: str, unseen: Counter[str]) -> int:
    """The more of the unseen cards would help the hand without this one, the less it is worth keeping."""
    if seat in view.owners:
        return 0
    phase, rest = view.phase(seat), without(view.hands[seat].cards, [card])
    missing = plan(phase, rest).missing
    # Cards that are alike for this phase are tried once.
    alike = colour_of if phase[0].shape == "flush" else number_of
    real = [other for other in unseen if number_of(other)]
    samples = {alike(other): other for other in real}
    helps = {key for key, other in samples.items() if plan(phase, (*rest, other)).missing < missing}
    return -sum(unseen[other] for other in real if alike(other) in helps)
