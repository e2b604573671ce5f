"""The search for a game with secrets: every move is played out on the same guessed deals."""

from collections.abc import Callable
from math import ceil, log2, sqrt
from statistics import fmean, stdev
from typing import Any

from spieltisch.api.moves import Move
from spieltisch.bots.metering import LONGEST_PLAYOUT, MeteredGame

HORIZON = 48
"""The steps after which `evaluate` ends a playout. They cover one deal of a trick-taking game."""
_REDEAL_STEPS = 5
"""What a redeal is charged."""
_CONVINCING = 1.5
"""The standard errors by which a move must beat the game's habit."""


def rank_by_deals(
    metered: MeteredGame, redeal: Callable[[], Any], seat: int, moves: list[Move], habit: Move
) -> list[Move]:
    """The moves, best first. The worse half is dropped after each equal share of the work."""
    worths: dict[Move, list[float]] = {move: [] for move in moves}
    running = sorted(moves, key=lambda move: move != habit)
    dropped: list[Move] = []
    for shares in range(ceil(log2(len(moves))), 0, -1):
        rest = metered.work * (1 - 1 / shares)
        while metered.work > rest and not metered.spent():
            _play_deal(metered, redeal(), seat, {move: worths[move] for move in running})
        # Moves are compared only on the deals that they all had.
        deals = min((len(worths[move]) for move in running if worths[move]), default=0)
        running.sort(key=lambda move: -sum(worths[move][:deals]))
        kept = [move for place, move in enumerate(running) if 2 * place < len(running) or move == habit]
        running, dropped = kept, [move for move in running if move not in kept] + dropped
    if habit in running and not _convinces(worths[running[0]], worths[habit]):
        running.sort(key=lambda move: move != habit)
    return running + dropped


def weigh_by_deals(
    metered: MeteredGame, redeal: Callable[[], Any], seat: int, moves: list[Move]
) -> list[list[float]]:
    """For each guessed deal, the worth of every move."""
    worths: dict[Move, list[float]] = {move: [] for move in moves}
    while not metered.spent():
        _play_deal(metered, redeal(), seat, worths)
    return [list(deal) for deal in zip(*worths.values(), strict=False)]


def _play_deal(metered: MeteredGame, deal: Any, seat: int, worths: dict[Move, list[float]]) -> None:
    metered.work -= _REDEAL_STEPS * metered.prices.step
    steps = LONGEST_PLAYOUT if metered.evaluate(deal, seat) is None else HORIZON
    scores, luck = metered.game.standing(deal).scores, metered.rng.getrandbits(64)
    for move, results in worths.items():
        if metered.spent():
            break
        metered.rng.seed(luck)
        metered.ctx.shuffled = False
        state, outcome = metered.step(deal, seat, move)
        if outcome is None:
            state, outcome = metered.playout(state, seat, steps, scores)
        results.append(metered.worth(state, outcome, seat))


def _convinces(challenger: list[float], habit: list[float]) -> bool:
    gains = [one - other for one, other in zip(challenger, habit, strict=False)]
    return len(gains) > 3 and fmean(gains) > _CONVINCING * stdev(gains) / sqrt(len(gains))
