"""Many positions in one array, and all that a roll can make of each: `steps`, for a whole array at a time."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch_games.backgammon.steps import BAR, HOME, OFF, Position

Boards = NDArray[np.int8]
"""The checkers by position, side and place. The side that is about to roll comes first."""
Integers = NDArray[np.integer[Any]]
"""Often sets of places, with a bit for each."""

WIDTH = 32
"""A side's places are padded to the bits of one integer."""
ROLLS = np.array(list(combinations_with_replacement(range(1, 7), 2)), np.int32)
ODDS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2).astype(np.float32) / 36

_POINTS = (1 << BAR) - 2
_HASH = np.random.default_rng(0).integers(1 << 63, size=WIDTH // 2 + 1)


def as_boards(positions: Iterable[Position]) -> Boards:
    return np.pad(np.array(list(positions), np.int8), ((0, 0), (0, 0), (0, WIDTH - BAR - 1)))


def places(chosen: NDArray[np.bool]) -> Integers:
    """For each position and side, the set of its chosen places."""
    return np.packbits(chosen.ravel(), bitorder="little").view("<i4").reshape(-1, 2)


def places_of_other(chosen: NDArray[np.bool]) -> Integers:
    """For each position and side, the other side's chosen points, counted from this side's end."""
    mirrored = np.packbits(chosen.ravel(), bitorder="big").view(">i4").reshape(-1, 2)
    return np.asarray(mirrored[:, ::-1] >> (WIDTH - 1 - BAR) & _POINTS)


def highest(sets: Integers) -> Integers:
    """The highest place in each set, or 0. It is the exponent of the set as a float."""
    return ((sets | 1).astype(np.float64).view(np.int64) >> 52).astype(np.int32) - 1023


def plays(boards: Boards, rolls: Integers) -> tuple[Boards, Integers]:
    """All the positions that each board's roll can lead to, and for each the number of that board, in order.

    The sides have changed places. A board on which nothing can move leads to itself.
    """
    double = rolls[:, 0] == rolls[:, 1]
    origin = np.concatenate([np.arange(len(boards)), np.flatnonzero(~double)])
    dice = np.concatenate([rolls, rolls[~double, ::-1]])
    # Any play can be made from the rearmost checker forward, which spares trying the other orders.
    reached, start, used = boards[origin], np.full(len(origin), BAR), np.zeros(len(origin), np.int32)
    found = [(reached, origin, used)]
    for number in range(4):
        die = dice[:, number % 2]
        starts = _starts(reached, die) & ((2 << start) - 1) * (double[origin] | (number < 2))
        bits = np.unpackbits(starts.astype("<i4").view(np.uint8), bitorder="little").view(np.bool)
        row, start = np.divmod(np.flatnonzero(bits), WIDTH)
        reached, origin, dice, used = reached[row], origin[row], dice[row], (used + die)[row]
        _move(reached, start, np.maximum(start - die[row], OFF))
        found.append((reached, origin, used))
    reached, origin, used = map(np.concatenate, zip(*found, strict=True))

    # As many dice as possible must be used, and else the higher: in short, the most pips.
    most = np.zeros(len(boards), np.int32)
    np.maximum.at(most, origin, used)
    legal = np.flatnonzero(used == most[origin])
    reached, origin = reached[legal], origin[legal]
    hashes = reached.reshape(len(reached), -1).view(np.int32) @ _HASH[1:] + origin * _HASH[0]
    distinct = np.unique(hashes, return_index=True)[1]
    distinct = distinct[np.argsort(origin[distinct], kind="stable")]
    return np.ascontiguousarray(reached[distinct, ::-1]), origin[distinct]


def _starts(boards: Boards, die: Integers) -> Integers:
    """The places from which the first side can move its die."""
    mine = places(boards > 0)[:, 0] & ~(1 << OFF)
    free, rearmost = places_of_other(boards < 2)[:, 0], highest(mine)
    movers = np.where(rearmost == BAR, 1 << BAR, mine)
    leaving = np.where(rearmost <= HOME, 1 << np.minimum(die, rearmost), 0)
    return np.asarray(movers & (free << die | leaving))


def _move(boards: Boards, start: Integers, end: Integers) -> None:
    cells, mine = boards.reshape(-1), np.arange(len(boards)) * 2 * WIDTH
    cells[mine + start] -= 1
    cells[mine + end] += 1
    their_bar = mine + WIDTH + BAR
    hit = np.flatnonzero((cells[their_bar - end] == 1) & (end != OFF))
    cells[(their_bar - end)[hit]] = 0
    cells[their_bar[hit]] += 1
