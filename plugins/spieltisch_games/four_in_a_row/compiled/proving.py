"""Proves, by a search to the end of the game, whether the seat on turn can win, or can at least draw."""

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.bits import count, lowest
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_games.four_in_a_row.compiled.boards import (
    BOTTOM,
    COLUMN,
    below_lowest,
    completing,
    has_four,
    playable,
    safe_moves,
)

NO, YES, UNKNOWN = 0, 1, 2

_DEEPEST = 50
_INDEX_BITS = 20
_SCATTER = 0x1E3779B97F4A7C15
"""It is odd, so different positions keep different keys."""

Table = NDArray[np.int64]
"""What has been proved. An entry is the part of a key that its place does not tell, the depth and the answer.

Entries come in pairs: the one nearest to the root, which was the dearest, and the latest.
"""


def new_table() -> Table:
    return np.zeros(1 << _INDEX_BITS, np.int64)


@compiled
def prove(mine: int, taken: int, board: int, must_win: int, table: Table, work: int) -> tuple[int, int]:
    """The answer, and how many positions it took. The seat on turn must not have a win in one.

    After `work` positions the answer is `UNKNOWN`. Asking again goes on from what the table holds.
    """
    dropped = np.empty(_DEEPEST, np.int64)
    untried = np.empty(_DEEPEST, np.int64)
    depth = 0
    for visited in range(1, work + 1):
        moves = safe_moves(mine, taken, board)
        answer = _at_a_glance(mine, taken, board, moves, must_win)
        if answer == UNKNOWN:
            answer = _look_up(table, _key(mine, taken, must_win))
        if answer == UNKNOWN and _has_proved_move(table, mine, taken, moves, must_win):
            answer = YES
        if answer == UNKNOWN:
            untried[depth] = _in_order(mine, taken, board, moves)
        while answer != UNKNOWN:
            if depth == 0:
                return answer, visited
            depth -= 1
            taken ^= dropped[depth]
            mine, must_win = mine ^ taken, 1 - must_win
            answer = YES if answer == NO else UNKNOWN if untried[depth] else NO
            if answer != UNKNOWN:
                _store(table, _key(mine, taken, must_win), depth, answer)
        dropped[depth] = playable(taken, board) & COLUMN << 8 * (untried[depth] & 7)
        untried[depth] >>= 8
        # One seat can win exactly if the other cannot even draw.
        mine, taken, must_win = mine ^ taken, taken | dropped[depth], 1 - must_win
        depth += 1
    return UNKNOWN, work


@subroutine
def _at_a_glance(mine: int, taken: int, board: int, moves: int, must_win: int) -> int:
    empty = board & ~taken
    if not empty:
        return NO if must_win else YES
    if not moves:
        return NO
    threats = completing(mine ^ taken) & empty
    if count(empty) % 2 == 0:
        theirs = _claimed(empty, taken)
        in_reach = empty & ~theirs & below_lowest(threats & theirs)
        if not has_four(mine | in_reach) and (must_win or has_four(mine ^ taken | theirs)):
            return NO
    if threats and not threats & playable(taken, board):
        # If the other seat gets the last of the harmless cells, this one must play under a threat.
        under = below_lowest(threats) & empty
        harmless = under & ~(threats >> 1)
        if count(harmless) % 2 == 0 and not has_four(mine | under ^ _claimed(harmless, taken)):
            return NO
    return UNKNOWN


@subroutine
def _claimed(cells: int, taken: int) -> int:
    """What the other seat can make sure of, among an even number of cells that are filled next.

    It answers each disc on top of it, or else in another column with an odd rest. That gives it every second
    cell from the top, but for those that are playable now.
    """
    claimed = cells & ~(cells >> 1)
    claimed |= claimed >> 2 & 0x3F * BOTTOM
    claimed |= claimed >> 4 & 0x0F * BOTTOM
    return claimed & cells & ~playable(taken, cells)


@subroutine
def _in_order(mine: int, taken: int, board: int, moves: int) -> int:
    """A byte for each move, with its column in three bits. The lowest byte has the most promising."""
    order = 0
    while moves:
        cell = moves & -moves
        moves ^= cell
        column = lowest(cell) >> 3
        threats = count(completing(mine | cell) & board & ~taken)
        entry = (1 + 4 * min(threats, 6) + 3 - abs(column - 3)) << 3 | column
        place = 0
        while order >> place & 0xFF > entry:
            place += 8
        better = order & (1 << place) - 1
        order = (order ^ better) << 8 | entry << place | better
    return order


@subroutine
def _key(mine: int, taken: int, must_win: int) -> int:
    return ((mine + taken) << 2 | must_win << 1 | 1) * _SCATTER


@subroutine
def _place(key: int) -> int:
    return key >> 64 - _INDEX_BITS & (1 << _INDEX_BITS) - 2


@subroutine
def _look_up(table: Table, key: int) -> int:
    for place in (_place(key), _place(key) + 1):
        if table[place] & ~0xFF == key << 8:
            return table[place] & 1  # type: ignore[no-any-return]
    return UNKNOWN


@subroutine
def _has_proved_move(table: Table, mine: int, taken: int, moves: int, must_win: int) -> bool:
    found = False
    while moves:
        found |= _look_up(table, _key(mine ^ taken, taken | moves & -moves, 1 - must_win)) == NO
        moves &= moves - 1
    return found


@subroutine
def _store(table: Table, key: int, depth: int, answer: int) -> None:
    place, height = _place(key), _DEEPEST - depth
    table[place + (height < (table[place] & 0xFF) >> 1)] = key << 8 | height << 1 | answer
