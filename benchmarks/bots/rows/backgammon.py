"""Backgammon, judged by GNU Backgammon's net at 0-ply.

Each bot plays both seats. A play is all that a seat does with one roll, and it counts if the roll could have
led to more than one position. It loses what the judge's best position is worth beyond the chosen one, in
cubeless points with gammons. The figure is all losses over all plays that count, and its interval is over
matches, as the plays of one match are not independent.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from types import ModuleType

from benchmarks.bots.figures import Estimate, Figure, Wanted, mean
from benchmarks.bots.judges import library
from spieltisch import Match
from spieltisch_games.backgammon.rules import CHECKERS
from spieltisch_games.backgammon.steps import BAR, HOME, OFF, Position, turns

SAMPLES = 60


def measure(samples: int) -> list[Figure]:
    judge, figures = library("gnubg_nn", "gnubg-nn"), []
    for level in ("strong", "normal", "easy"):
        matches = [list(_losses(judge, level, seed)) for seed in range(samples)]
        what = f"Backgammon: millipoints that `{level}` loses a play, by GNU Backgammon at 0-ply"
        sample = f"{samples} matches, {sum(map(len, matches)):,} plays"
        wanted = Wanted("at most", 8) if level == "strong" else None
        figures.append(Figure(what, sample, _mean_by_play(matches), wanted))
    return figures


def _losses(judge: ModuleType, level: str, seed: int) -> Iterator[float]:
    match, worth = Match.new("backgammon", seed=seed), partial(_worth, judge)
    while not match.outcome:
        before, seat = match.state, match.state.turn
        while not match.outcome and match.state.throws == before.throws:
            match.play(seat, match.suggest(seat, level))
        mine, theirs = (tuple(map(len, match.state.stacks[side])) for side in (seat, 1 - seat))
        ends = turns(*before.sides, before.dice)
        assert (mine, theirs) in ends
        if len(ends) > 1:
            yield 1000 * (max(map(worth, ends)) - worth((mine, theirs)))


def _worth(judge: ModuleType, position: Position) -> float:
    """In points, for the side that has just moved."""
    mine, theirs = position
    if mine[OFF] == CHECKERS:
        return 1 if theirs[OFF] else 3 if any(theirs[BAR - HOME :]) else 2
    # The judge takes the side that is about to roll second, and tells that side's chances.
    wins, gammons, backgammons, *lost_by_more = judge.probabilities([list(mine[1:]), list(theirs[1:])], 0)
    return float(1 - 2 * wins - gammons - backgammons + sum(lost_by_more))


def _mean_by_play(matches: Sequence[Sequence[float]]) -> Estimate:
    """A ratio of two sums over matches. The delta method makes of each match one value with that mean."""
    plays = fmean(map(len, matches))
    ratio = fmean(map(sum, matches)) / plays
    return mean([ratio + (sum(losses) - ratio * len(losses)) / plays for losses in matches])
