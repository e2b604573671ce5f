"""What `easy`, `normal` and `strong` mean, and which search serves a game."""

import random
from functools import partial
from typing import Any, NamedTuple

from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move, Offers, tokens
from spieltisch.api.sight import Sight
from spieltisch.bots.deals import rank_by_deals
from spieltisch.bots.glance import choose_at_a_glance
from spieltisch.bots.lookahead import rank_by_lookahead
from spieltisch.bots.metering import MeteredGame
from spieltisch.bots.monte_carlo import rank_by_playouts
from spieltisch.bots.pricing import prices_for
from spieltisch.bots.secrecy import is_whole
from spieltisch.bots.worth import loses, wins


class Level(NamedTuple):
    work: int
    """Nominal microseconds."""
    samples: int
    """The instances that are tried of each pattern."""
    lapses: float = 0
    """How often it does not think of the reply, or takes its second choice."""


LEVELS = {"easy": Level(3_000, 6, 0.3), "normal": Level(85_000, 32), "strong": Level(600_000, 128)}


def search(game: AnyGame, sight: Sight[Any], due: Offers) -> Move:
    """One of the moves that are due."""
    if len(due.plain) == 1 and not due.patterns:
        return due.plain[0]
    level, seat, rng = LEVELS[sight.level], sight.seat, sight.rng
    redeal = partial(game.redeal, sight.view, seat, sight.events, random.Random(rng.getrandbits(64)))
    deal = redeal()
    if deal is None and not is_whole(sight.view):
        return tokens(game.timeout_move(sight.view, seat) or due.sample(rng))

    state = sight.view if deal is None else deal
    metered = MeteredGame(game, rng, prices_for(game, state), level.work, sight.out_of_time)
    habit, lapse = metered.habit(sight.view, seat), rng.random() < level.lapses
    moves = list(dict.fromkeys([*metered.spread(due, level.samples), *([habit] if habit else [])]))
    rng.shuffle(moves)
    if len(moves) == 1:
        return moves[0]
    if deal is not None:
        ranked = rank_by_deals(metered, redeal, seat, moves, habit)
        return ranked[lapse and not _win_in_one(metered, deal, seat, ranked[:1])]

    if winning := _win_in_one(metered, state, seat, moves):
        return winning
    evaluates = game.evaluate(state, seat) is not None
    if evaluates and level.lapses:
        return choose_at_a_glance(metered, state, seat, moves, careful=not lapse)
    rank = rank_by_lookahead if evaluates else rank_by_playouts
    ranked = rank(metered, state, seat, moves)
    if lapse:
        return ranked[1]
    return next((move for move in ranked if not _loses_in_one(metered, state, seat, move)), ranked[0])


def _win_in_one(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> Move | None:
    worths = {}
    for move in moves:
        after, outcome = metered.step(state, seat, move)
        if wins(outcome, seat) and not metered.ctx.chance:
            worths[move] = metered.worth(after, outcome, seat)
    return max(worths, key=worths.__getitem__, default=None)


def _loses_in_one(metered: MeteredGame, state: Any, seat: int, move: Move) -> bool:
    """Whether the move loses, or lets the next seat win, with no chance involved."""
    after, outcome = metered.step(state, seat, move)
    if metered.ctx.chance:
        return False
    if outcome:
        return loses(outcome, seat)
    other = metered.mover(after, seat)
    if other is None or other == seat:
        return False
    for reply in metered.moves(after, other):
        _, outcome = metered.step(after, other, reply)
        if loses(outcome, seat) and wins(outcome, other) and not metered.ctx.chance:
            return True
    return False
