"""An alpha-beta search that adds up what each shift gains and so never judges a whole board.

The general search would spend its work on sampling the patterns, one for each move.
"""

import random
from collections.abc import Callable
from math import inf
from operator import itemgetter

from spieltisch import Appraisal, Move, Sight, Worth
from spieltisch.kits.repetition import seen_now
from spieltisch_games.sumito.rules import TO_WIN, State
from spieltisch_games.sumito.shifts import GRID, SHIFTS, Shift, after, allowed

LEVELS = {"easy": (1, 12), "normal": (3, 3), "strong": (4, 2)}
"""How many moves each level looks ahead, and by how much it misjudges."""
MARBLE = 40
VICTORY = 10_000
REPEATING = 6
TOLERANCE = 0.6
"""In marbles."""

_WORTH = [(8, 8, 7, 5, 0)[GRID.ring(cell)] for cell in GRID.cells]
_INWARDS = {shift: sum(_WORTH[to] - _WORTH[cell] for cell, to in shift.steps) for shift in SHIFTS.values()}

Option = tuple[float, Shift, int]


def choose(sight: Sight[State]) -> Move:
    depth, blur = LEVELS[sight.level]
    return best_move(sight.view, depth, blur, sight.rng, sight.out_of_time)


def appraise(state: State, played: Move) -> Appraisal:
    """In marbles, as far ahead as the strong bot looks."""
    seat, (depth, _) = state.turn, LEVELS["strong"]
    needed = TO_WIN - len(state.won[seat]), TO_WIN - len(state.won[1 - seat])
    options = {option[1].move: option for option in _options(state.cells, seat, needed[0])}

    def worth(move: Move) -> Worth:
        gain = _worth(state.cells, seat, needed, options[move], depth, -inf, inf)
        return Worth((move,), min(max(gain / MARBLE, -needed[1]), needed[0]))

    own = (*sorted(played[:-1]), played[-1])
    return Appraisal(worth(own), [worth(best_move(state, depth))], "points", TOLERANCE)


def best_move(
    state: State,
    depth: int,
    blur: float = 0,
    rng: random.Random | None = None,
    out_of_time: Callable[[], bool] = bool,
) -> Move:
    seat = state.turn
    needed = TO_WIN - len(state.won[seat]), TO_WIN - len(state.won[1 - seat])
    options = _options(state.cells, seat, needed[0])
    best, chosen = -inf, options[0][1]
    for option in options:
        _, shift, pushed = option
        bias = blur * rng.random() if rng else 0
        bias -= REPEATING * state.seen.count(*seen_now(after(state.cells, shift, pushed), 1 - seat))
        worth = bias + _worth(state.cells, seat, needed, option, depth, best - bias, inf)
        if worth > best + 1e-9:
            best, chosen = worth, shift
        if out_of_time():
            break
    return chosen.move


def _options(cells: str, seat: int, needed: int) -> list[Option]:
    """Each shift with what it gains at once, the best first."""
    options: list[Option] = []
    for shift, pushed in allowed(cells, seat):
        gain, ahead = _INWARDS[shift], shift.ahead
        if pushed:
            out = pushed == len(ahead)
            gain += _WORTH[ahead[0]] + (
                (VICTORY if needed == 1 else MARBLE) if out else -_WORTH[ahead[pushed]]
            )
        options.append((gain, shift, pushed))
    return sorted(options, key=itemgetter(0), reverse=True)


def _worth(
    cells: str, seat: int, needed: tuple[int, int], option: Option, depth: int, alpha: float, beta: float
) -> float:
    """What the option gains, less the best reply. `needed` is what each lacks to win, this seat first."""
    gain, shift, pushed = option
    if gain > VICTORY / 2:
        return gain + depth * MARBLE
    if depth == 1:
        return gain
    cells, needed = after(cells, shift, pushed), (needed[1], needed[0] - (0 < pushed == len(shift.ahead)))
    replies = _options(cells, 1 - seat, needed[0])
    best = -float(VICTORY)
    for reply in replies[:1] if depth == 2 else replies:
        best = max(
            best, _worth(cells, 1 - seat, needed, reply, depth - 1, max(best, gain - beta), gain - alpha)
        )
        if gain - best <= alpha:
            break
    return gain - best
