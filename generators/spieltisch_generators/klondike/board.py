"""A position as one small array, and the compiled moves on it that the search and the grader share.

Stock and waste are one row, the talon, with a mark between them. Drawing only moves the mark, so a move
names any card that draws can bring to the top.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import INT8, compiled
from spieltisch_generators.klondike.cards import COLUMNS, HOME, KING, RANKS, STOCK

Board = NDArray[np.signedinteger]
Ints = NDArray[np.int64]

wide = cast(Callable[[Any], int], np.int64)
"""numba compiles a function anew for each width of integer and each literal, so arguments are widened."""

ROOM = 24
"""Each pile's share of the array: the seven columns from the bottom up, then the talon."""
TALON = 7
HEIGHT = 8 * ROOM
COVERED = HEIGHT + 8
FOUNDATION = COVERED + 8
WASTE = FOUNDATION + 4
SIZE = WASTE + 1

MOST_MOVES = 64
CARD, TARGET, PILE, INDEX = range(4)
"""The fields of a listed move."""


def lay_out(piles: Sequence[Sequence[int]], covered: Sequence[int], waste: int) -> Board:
    """`piles` are the columns and the talon. Cards that they lack are at home."""
    board = np.zeros(SIZE, INT8)
    homes = [RANKS] * 4
    for pile, cards in enumerate(piles):
        board[pile * ROOM : pile * ROOM + len(cards)] = cards
        board[HEIGHT + pile] = len(cards)
        for card in cards:
            homes[card // RANKS] -= 1
    board[COVERED : COVERED + 7] = covered
    board[FOUNDATION:WASTE] = homes
    board[WASTE] = waste
    return board


def deal(deck: Sequence[int]) -> Board:
    return lay_out([deck[pile.start : pile.stop] for pile in (*COLUMNS, STOCK)], range(7), 0)


def talon(board: Board) -> list[int]:
    return [int(card) for card in board[TALON * ROOM :][: board[HEIGHT + TALON]]]


def draws_to(index: int, waste: int, height: int, draw: int) -> int:
    """How many draws bring the talon's card at `index` to the top of the waste, or -1 if none do."""
    ahead, last = index + 1 - waste, index + 1 == height
    if ahead >= 0 and (last or ahead % draw == 0):
        return (ahead + draw - 1) // draw
    if (index + 1) % draw == 0:
        return (height - waste + draw - 1) // draw + 1 + (index + 1) // draw
    return -1


compiled_draws_to = compiled(draws_to)


@compiled
def goes_home(board: Board, card: int) -> bool:
    return bool(board[FOUNDATION + card // RANKS] == card % RANKS)


@compiled
def is_spare(board: Board, card: int) -> bool:
    """Whether no card could still need this one to lie on."""
    other = FOUNDATION + (0 if card >= 2 * RANKS else 2)
    return bool(card % RANKS <= max(1, min(board[other], board[other + 1])))


@compiled
def kind(card: int) -> int:
    """A card's rank and colour. The cards that may lie on it are of the kind `(kind ^ 1) - 2`."""
    return card % RANKS * 2 + card // (2 * RANKS)


@compiled
def is_won(board: Board) -> bool:
    return bool(
        board[FOUNDATION] + board[FOUNDATION + 1] + board[FOUNDATION + 2] + board[FOUNDATION + 3] == 52
    )


@compiled
def list_moves(board: Board, draw: int, moves: Ints) -> int:
    """Fill `moves` and count them. With a `draw` of 0, only the top of the waste is within reach.

    A run is split only to send the card below home, and a king never leaves one empty column for another.
    """
    welcome, empty = 0, -1
    for column in range(6, -1, -1):
        height = wide(board[HEIGHT + column])
        if height:
            welcome |= 1 << (kind(board[column * ROOM + height - 1]) ^ 1)
        else:
            empty = column
    count = 0
    for pile in range(8):
        first, height = wide(board[COVERED + pile]), wide(board[HEIGHT + pile])
        if pile == TALON and draw == 0:
            height = wide(board[WASTE])
            first = wide(max(height - 1, 0))
        for index in range(first, height):
            card = wide(board[pile * ROOM + index])
            targets = 0
            if (pile == TALON or index == height - 1) and goes_home(board, card):
                targets = 1 << HOME
            if card % RANKS == KING:
                if empty >= 0 and (pile == TALON or index > 0):
                    targets |= 1 << empty
            elif welcome >> (kind(card) + 2) & 1 and (
                pile == TALON or index == first or goes_home(board, board[pile * ROOM + index - 1])
            ):
                for column in range(7):
                    top = board[HEIGHT + column] - 1
                    if top >= 0 and kind(board[column * ROOM + top]) ^ 1 == kind(card) + 2:
                        targets |= 1 << column
            if targets == 0:
                continue
            if pile == TALON and draw and compiled_draws_to(index, wide(board[WASTE]), height, draw) < 0:
                continue
            for target in range(8):
                if targets >> target & 1:
                    moves[count, CARD], moves[count, TARGET] = card, target
                    moves[count, PILE], moves[count, INDEX] = pile, index
                    count += 1
    return count


@compiled
def play(board: Board, target: int, pile: int, index: int) -> None:
    start, height = pile * ROOM, board[HEIGHT + pile]
    lifted = 1 if pile == TALON else height - index
    if target == HOME:
        board[FOUNDATION + board[start + index] // RANKS] += 1
    else:
        for k in range(lifted):
            board[target * ROOM + board[HEIGHT + target] + k] = board[start + index + k]
        board[HEIGHT + target] += lifted
    board[HEIGHT + pile] -= lifted
    if pile == TALON:
        for k in range(start + index, start + height - 1):
            board[k] = board[k + 1]
        board[WASTE] = index
    elif index and board[COVERED + pile] == index:
        board[COVERED + pile] -= 1


@compiled
def locate(board: Board, card: int) -> tuple[int, int]:
    """The card's pile and its index there, or -1 twice for a card at home."""
    for pile in range(8):
        for index in range(board[HEIGHT + pile]):
            if board[pile * ROOM + index] == card:
                return pile, index
    return -1, -1
