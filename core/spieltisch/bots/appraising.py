"""What a move was worth: by the game's own `appraise`, or else by the search that serves the game.

The strong bot proposes a move. Then that and the played one are weighed afresh, with the same work for each,
so that the proposal does not look better merely for having had the luck that made it the proposal.
"""

import random
from collections.abc import Callable
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import Any

from spieltisch.api.appraisal import Appraisal, Worth
from spieltisch.api.game import AnyGame, Game
from spieltisch.api.moves import Move, Offers, tokens
from spieltisch.api.sight import Sight
from spieltisch.bots.deals import weigh_by_deals
from spieltisch.bots.levels import search
from spieltisch.bots.lookahead import weigh_by_lookahead
from spieltisch.bots.metering import LONGEST_PLAYOUT, MeteredGame, Prices
from spieltisch.bots.monte_carlo import weigh_by_playouts
from spieltisch.bots.pricing import prices_for
from spieltisch.bots.secrecy import holds_secret, is_whole
from spieltisch.bots.worth import WON

WORK = 250_000
"""Nominal microseconds for weighing one move."""
PLAYOUT_TOLERANCE = 0.12
_SWING_MATCHES = 8
_SWING_ROUNDS = 20

_Weights = list[tuple[float, float]]
"""For each move its worth, and the standard error of the difference from the first move's."""


def can_appraise(game: AnyGame) -> bool:
    """A puzzle never is, as that would teach its solution."""
    if game.tick_rate or game.room or game.wants():
        return False
    searched = type(game).redeal is not Game.redeal or not holds_secret(game.state_type)
    return type(game).appraise is not Game.appraise or (searched and game.seat_count > 1)


def appraise(game: AnyGame, sight: Sight[Any], played: Move) -> Appraisal | None:
    """None if nobody can judge the move, or if it was forced and left to the search."""
    return game.appraise(sight, played) or _by_search(game, sight, played)


def _by_search(game: AnyGame, sight: Sight[Any], played: Move) -> Appraisal | None:
    seat, due = sight.seat, Offers(game.moves(sight.view, sight.seat))
    redeal = partial(game.redeal, sight.view, seat, sight.events, random.Random(sight.rng.getrandbits(64)))
    deal = redeal()
    if (len(due.plain) == 1 and not due.patterns) or (deal is None and not is_whole(sight.view)):
        return None
    own = due.find(tokens(game.bot(sight) or ()))
    moves = list(dict.fromkeys([played, own if isinstance(own, tuple) else search(game, sight, due)]))
    state = sight.view if deal is None else deal
    metered = MeteredGame(game, sight.rng, prices_for(game, state), WORK * len(moves), sight.out_of_time)
    evaluated = game.evaluate(state, seat) is not None
    if deal is not None:
        weights = _on_deals(metered, redeal, seat, moves)
    else:
        weights = (_by_lookahead if evaluated else _by_playouts)(metered, state, seat, moves)

    worths = [Worth((move,), worth, error=error) for move, (worth, error) in zip(moves, weights, strict=True)]
    if evaluated:
        return Appraisal(worths[0], worths[1:], "evaluation", _swing(game))
    if game.seat_count == 2 and _comes_to_an_end(metered, state, seat):
        worths = [_as_chance(worth) for worth in worths]
        return Appraisal(worths[0], worths[1:], "chance", PLAYOUT_TOLERANCE)
    return Appraisal(worths[0], worths[1:], "evaluation", PLAYOUT_TOLERANCE)


def _on_deals(metered: MeteredGame, redeal: Callable[[], Any], seat: int, moves: list[Move]) -> _Weights:
    deals = weigh_by_deals(metered, redeal, seat, moves)
    if len(deals) < 2:
        return [(0.5, 1)] * len(moves)
    return [
        (fmean(deal[at] for deal in deals), stdev(deal[at] - deal[0] for deal in deals) / sqrt(len(deals)))
        for at in range(len(moves))
    ]


def _by_playouts(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> _Weights:
    weights = []
    for move in moves:
        metered.work = WORK
        weights.append(weigh_by_playouts(metered, state, seat, move))
    return [(worth, hypot(error, weights[0][1])) for worth, error in weights]


def _by_lookahead(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> _Weights:
    """Unless the end is in sight, a loss is sure only as far as the last two depths agree on it."""
    *_, before, last = [[0.0] * len(moves), *weigh_by_lookahead(metered, state, seat, moves)]
    decided = any(not 1 - WON < worth < WON for worth in last)
    return [
        (worth, 0 if decided else max(0, (worth - last[0]) - (earlier - before[0])) / 2)
        for worth, earlier in zip(last, before, strict=True)
    ]


def _comes_to_an_end(metered: MeteredGame, state: Any, seat: int) -> bool:
    """Whether a playout reaches the end of the match, so that its result is a win or a loss."""
    metered.ctx.shuffled = False
    return (
        metered.playout(state, seat - 1, LONGEST_PLAYOUT, metered.game.standing(state).scores)[1] is not None
    )


def _as_chance(worth: Worth) -> Worth:
    """A draw counts half."""
    chance = min(max((worth.value - (1 - WON) / 2) / WON, 0), 1)
    return Worth(worth.play, chance, chance, worth.error / WON)


def _swing(game: AnyGame) -> float:
    """How much an early round of random moves changes the worth. Only this tells the scale of `evaluate`."""
    metered, changes = MeteredGame(game, random.Random(0), Prices(), 0, bool), [0.0]
    for _ in range(_SWING_MATCHES):
        state = game.setup(metered.ctx)
        for _ in range(_SWING_ROUNDS):
            after, outcome = metered.playout(state, -1, game.seat_count)
            if outcome:
                break
            changes.append(abs(metered.worth(after, None, 0) - metered.worth(state, None, 0)))
            state = after
    return fmean(changes) or PLAYOUT_TOLERANCE
