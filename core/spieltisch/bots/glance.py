"""How `easy` plays a game with an `evaluate`: as a beginner, who sees big differences and no small ones."""

from typing import Any

from spieltisch.api.moves import Move
from spieltisch.bots.metering import MeteredGame
from spieltisch.bots.worth import worth_of

GREED = 0.7
"""How often it thinks only of the moves that score most at once, in a game that keeps a score."""
GOOD_ENOUGH = 0.45
"""How far up from the worst move to the best one a move must be."""
_MOST_STEPS = 3
"""A turn may have several, as when a move earns a capture."""
_MOST_MOVES = 24
"""In a wider game, it looks at the answers to only so many moves."""


def choose_at_a_glance(metered: MeteredGame, state: Any, seat: int, moves: list[Move], careful: bool) -> Move:
    """Any move that looks good enough. Only if it is `careful` does it think of the answer."""

    def worth(state: Any, mover: int, move: Move, steps: int, answered: bool) -> float:
        after, outcome = metered.step(state, mover, move)
        following = None if outcome or steps == _MOST_STEPS else metered.mover(after, mover)
        goes_on = following == mover or (answered and mover == seat)
        if following is None or not goes_on or metered.out_of_time():
            return metered.worth(after, outcome, seat)
        replies = metered.moves(after, following)
        replies = metered.rng.sample(replies, min(len(replies), _MOST_MOVES))
        worths = (worth(after, following, reply, steps + 1, answered) for reply in replies)
        return (max if following == seat else min)(worths, default=metered.worth(after, None, seat))

    if metered.rng.random() < GREED:
        moves = _scoring_most(metered, state, seat, moves)
    worths = {move: worth(state, seat, move, 1, False) for move in moves}
    if careful:
        tempting = sorted(moves, key=worths.__getitem__, reverse=True)[:_MOST_MOVES]
        worths = {move: worth(state, seat, move, 1, True) for move in tempting}
    worst, best = min(worths.values()), max(worths.values())
    return metered.rng.choice(
        [move for move in worths if worths[move] - worst >= GOOD_ENOUGH * (best - worst)]
    )


def _scoring_most(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> list[Move]:
    steps = (metered.step(state, seat, move) for move in moves)
    scores = [worth_of(outcome or metered.game.standing(after), seat) for after, outcome in steps]
    most = max(scores)
    return [move for move, score in zip(moves, scores, strict=True) if score == most]
