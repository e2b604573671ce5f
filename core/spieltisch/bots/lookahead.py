"""Alpha-beta search, deepened while the work lasts, for a game without secrets that has an `evaluate`.

In a game that is a hundred moves wide, the work would not buy one playout for each move. It does buy
a look at every move and its best reply. All other seats are taken to play against the searcher.
"""

from collections import defaultdict
from contextlib import suppress
from math import inf
from typing import Any

from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.bots.metering import MeteredGame
from spieltisch.bots.worth import WON

DEEPEST = 48
CHANCE_SAMPLES = 6
"""Spread evenly, so that they cover one die exactly."""
_DRAWS = 8
_HASTE = 1e-6
"""What a win gains, and a loss loses, by coming one move sooner."""


class _Spent(Exception):
    pass


def rank_by_lookahead(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> list[Move]:
    """The moves, best first. Behind the first, the order is a rough one."""
    return _Lookahead(metered, seat).rank(state, list(moves))


def weigh_by_lookahead(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> list[list[float]]:
    """For each depth that the work has reached, the worth of every move."""
    return _Lookahead(metered, seat).weigh(state, moves)


class _Lookahead:
    def __init__(self, metered: MeteredGame, seat: int) -> None:
        self.metered = metered
        self.seat = seat
        self.depth = 0
        self.cut_short = False
        self.cutoffs: list[dict[Move, int]] = [defaultdict(int) for _ in range(metered.game.seat_count)]
        self.luck: dict[int, list[tuple[float, ...]]] = {}

    def rank(self, state: Any, moves: list[Move]) -> list[Move]:
        for self.depth in range(1, DEEPEST + 1):
            self.cut_short = False
            worths: dict[Move, float] = {}
            best = -inf
            with suppress(_Spent):
                for move in moves:
                    worths[move] = self._after(state, self.seat, move, self.depth - 1, best, inf, 0)
                    best = max(best, worths[move])
            # The best move so far was searched first, so even a part of a round is an improvement.
            moves.sort(key=lambda move: -worths.get(move, -inf))
            won = best >= WON and self.metered.game.seat_count > 1
            if won or not self.cut_short or self.metered.spent():
                break
        return moves

    def weigh(self, state: Any, moves: list[Move]) -> list[list[float]]:
        rounds = []
        with suppress(_Spent):
            for self.depth in range(1, DEEPEST + 1):
                rounds.append(
                    [self._after(state, self.seat, one, self.depth - 1, -inf, inf, 0) for one in moves]
                )
        return rounds

    def _after(
        self, state: Any, seat: int, move: Move, depth: int, alpha: float, beta: float, rolls: int
    ) -> float:
        """The worth of a move. `rolls` counts the steps with chance on the way to it."""
        metered = self.metered
        if (metered.work <= 0 and self.depth > 1) or metered.out_of_time():
            raise _Spent
        worths: list[float] = []
        for luck in self.luck.get(rolls) or self._draw_luck(rolls):
            metered.ctx.luck[:] = luck
            after, outcome = metered.step(state, seat, move)
            if not (worths or metered.ctx.chance):
                return self._worth(after, outcome, seat, depth, alpha, beta, rolls)
            worths.append(self._worth(after, outcome, seat, depth, -inf, inf, rolls + 1))
        return sum(worths) / len(worths)

    def _draw_luck(self, rolls: int) -> list[tuple[float, ...]]:
        """A Latin hypercube that all moves share, so that none looks better for having been luckier."""
        rng, count = self.metered.rng, CHANCE_SAMPLES
        draws = [
            [(part + rng.random()) / count for part in rng.sample(range(count), count)] for _ in range(_DRAWS)
        ]
        self.luck[rolls] = list(zip(*draws, strict=True))
        return self.luck[rolls]

    def _worth(
        self,
        state: Any,
        outcome: Outcome | None,
        last: int,
        depth: int,
        alpha: float,
        beta: float,
        rolls: int,
    ) -> float:
        metered = self.metered
        if outcome:
            worth = metered.worth(state, outcome, self.seat)
            return worth + _HASTE * depth * (worth - 0.5)
        if (
            depth == 0
            or (seat := metered.mover(state, last)) is None
            or not (moves := metered.moves(state, seat))
        ):
            self.cut_short |= depth == 0
            return metered.worth(state, None, self.seat)
        cutoffs, mine = self.cutoffs[seat], seat == self.seat
        best, best_move = -inf if mine else inf, moves[0]
        for move in sorted(moves, key=cutoffs.__getitem__, reverse=True):
            worth = self._after(state, seat, move, depth - 1, alpha, beta, rolls)
            if worth > best if mine else worth < best:
                best, best_move = worth, move
                alpha, beta = (max(alpha, best), beta) if mine else (alpha, min(beta, best))
                if alpha >= beta:
                    break
        cutoffs[best_move] += depth * depth
        return best
