"""What the net is shown of a position: the checkers, and what a player would count. Most lie near 0 to 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spieltisch_games.backgammon.compiled.boards import (
    WIDTH,
    Boards,
    Integers,
    highest,
    places,
    places_of_other,
)
from spieltisch_games.backgammon.steps import BAR, HOME, OFF

Floats = NDArray[np.float32]

_STACKS = np.array([(n == 1, n >= 2, n >= 3, max(0, n - 3) / 3) for n in range(16)], np.float32)
"""By the number of checkers on a place."""
_PLACE = np.arange(WIDTH)
_TO_GO = np.array([_PLACE, np.maximum(_PLACE - HOME, 0), (_PLACE + HOME - 1) // HOME], np.float32).T
"""From each place: the pips until a checker is off, the pips until it is home, and the quarters to leave."""
_TO_PASS = np.maximum(_PLACE - (BAR - _PLACE[:, None]), 0).astype(np.float32)
"""By the other side's rearmost place, the pips from each place until a checker has reached that one."""
_DIE = np.arange(1, 7, dtype=np.int32)
_HOME_POINTS = (2 << HOME) - 2
_REACH = 12


def _count_escapes() -> Floats:
    """By the set of blocked points among the next twelve, the share of rolls that a checker can use up."""
    blocked, first, second = np.ogrid[: 1 << _REACH, 1:7, 1:7]
    after_first, after_second, after_both = (
        blocked >> (_REACH - pips) & 1 for pips in (first, second, first + second)
    )
    return np.asarray(1 - (after_first & after_second | after_both).mean((1, 2)), np.float32)


_ESCAPES = _count_escapes()


def inputs(boards: Boards) -> Floats:
    """A row for each position."""
    stacks = _STACKS.take(boards[:, :, : BAR + 1], axis=0).reshape(len(boards), -1)
    mine, blocked = places(boards > 0) & ~(1 << OFF), places_of_other(boards > 1)
    counted = [*_race(boards, mine), *_blockade(boards, mine, blocked), *_shots(boards, mine)]
    by_side = np.array(counted, np.float32).transpose(1, 2, 0).reshape(len(boards), -1)
    return np.concatenate([stacks, by_side], axis=1)


def _race(boards: Boards, mine: Integers) -> list[NDArray[Any]]:
    """How far each side has to go, in all and until the contact ends."""
    checkers, rearmost = boards.reshape(-1, WIDTH).astype(np.float32), highest(mine)
    pips, outside, quarters = (checkers @ _TO_GO).T.reshape(3, -1, 2)
    lead = (pips[:, ::-1] - pips) / np.sqrt(pips + pips[:, ::-1] + 1)
    engaged = np.einsum("ij,ij->i", checkers, _TO_PASS[rearmost[:, ::-1].ravel()]).reshape(-1, 2)
    return [
        pips / 100,
        np.tanh(lead / 3),
        np.sqrt(outside) / 8,
        quarters / 25,
        rearmost / 16,
        engaged > 0,
        np.sqrt(engaged) / 8,
        boards[:, :, OFF] > 0,
        boards[:, :, OFF] % 2,
    ]


def _blockade(boards: Boards, mine: Integers, blocked: Integers) -> list[NDArray[Any]]:
    """How hard it is for each side to get out, and what it has to fall back on."""

    def escapes(place: Integers) -> Floats:
        return _ESCAPES.take(blocked.astype(np.int64) << _REACH >> place & (1 << _REACH) - 1)

    held = places(boards > 1) & ~(1 << OFF | 1 << BAR)
    rearmost, rear_anchor = highest(mine), highest(held)
    far = np.arange(BAR - 9, BAR + 1)[:, None, None]
    from_afar = escapes(far)
    closed = np.bitwise_count(blocked >> (BAR - HOME)).astype(np.float32) ** 2 / 36
    prime, row = np.zeros_like(blocked), blocked & (1 << rearmost) - 1
    for _ in range(HOME):
        prime += row != 0
        row &= row >> 1
    return [
        escapes(rearmost),
        escapes(rear_anchor),
        from_afar.min(0),
        np.maximum(from_afar, far > rearmost).min(0),
        prime / 4,
        closed,
        closed * np.minimum(boards[:, :, BAR], 3),
        rear_anchor / 16,
        np.bitwise_count(held >> (BAR - HOME - 1)),
        np.bitwise_count(places(boards == 1) & (1 << BAR) - 2) / 3,
    ]


def _shots(boards: Boards, mine: Integers) -> list[NDArray[Any]]:
    """What each side could do with the 36 rolls. That both dice must be used is left out of account."""
    free, blots, waiting = places_of_other(boards < 2), places_of_other(boards == 1), boards[:, :, BAR]
    die = _DIE[:, None, None]

    def movers(reached: Integers, steps: int) -> Integers:
        """The places from which the next step can start."""
        entered = (reached != 0) | (waiting == 0)
        starts = (mine | reached) * (waiting <= steps) | (waiting > steps) << np.int32(BAR)
        return np.asarray(starts * entered)

    first = np.where(waiting, 1 << BAR, mine) >> die & free
    second = (movers(first, 1) & ~((waiting == 1) << np.int32(BAR)))[:, None] >> die & free
    reached = first[:, None] | second
    again = reached[_DIE - 1, _DIE - 1]
    for steps in (2, 3):
        again |= movers(again, steps) >> die & free
    reached[_DIE - 1, _DIE - 1] = again
    hit = ((reached | reached.swapaxes(0, 1)) & blots).reshape(36, -1, 2)

    def share(rolls: NDArray[np.bool]) -> NDArray[Any]:
        return np.asarray(rolls.sum(0, np.uint8), np.float32) / 24

    # A blot on this side's 20 loses 20 pips, and the exponent of a float tells the highest bit.
    pips_lost = ((hit | 1).astype(np.float32).view(np.int32) >> 23).sum(0, np.int32) - 127 * 36
    return [
        share(hit != 0),
        share(hit > _HOME_POINTS),
        share(hit & hit - 1 != 0),
        pips_lost / 300,
        (first == 0).sum(0, np.uint8) / 3,
    ]
