"""A winning line from any position, chosen so that following hint after hint cannot run in circles.

A line begins with the fewest clicks that lead to a move which cannot be taken back and after which the
search wins. So each hinted click brings such a move one click nearer, and a game has only so many of them.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy

import msgspec
import numpy as np

from spieltisch.compiling.jit import COMPILES
from spieltisch_generators.klondike.board import (
    COVERED,
    MOST_MOVES,
    ROOM,
    TALON,
    Board,
    is_spare,
    lay_out,
    list_moves,
    locate,
    play,
)
from spieltisch_generators.klondike.cards import HOME, NUMBERS, Move
from spieltisch_generators.klondike.line import clicks, shorten
from spieltisch_generators.klondike.search import GaveUp, quick_search
from spieltisch_generators.klondike.table import KlondikePosition

POSITIONS = 60_000 if COMPILES else 2_000
"""For each way to begin. Plain Python has to answer within the server's minute too."""


def winning_line(table: KlondikePosition, dealt: KlondikePosition, solution: list[str]) -> list[str] | None:
    """`solution` wins from `dealt`. It is asked first, as it may be beyond the search."""
    rests = {}
    along = deepcopy(dealt)
    for played, move in enumerate(solution):
        rests[msgspec.json.encode(along)] = solution[played:]
        along.play(move)
    if line := rests.get(msgspec.json.encode(table)) or _search(_board(table), table.draw):
        return line
    # A player who has only looked through the stock can draw on until the solution applies again.
    ahead = deepcopy(table)
    for draws in range(1, 2 * len(table.stock + table.waste) + 1):
        ahead.play("draw")
        if rest := rests.get(msgspec.json.encode(ahead)):
            return ["draw"] * draws + rest
    return None


def _board(table: KlondikePosition) -> Board:
    piles = [*(column.covered + column.open for column in table.columns), table.waste + table.stock]
    covered = [len(column.covered) for column in table.columns]
    return lay_out([[NUMBERS[card] for card in pile] for pile in piles], covered, len(table.waste))


def _search(board: Board, draw: int) -> list[str] | None:
    for *_, beginning in sorted(_beginnings(board, draw)):
        after = board.copy()
        for card, target in beginning:
            play(after, target, *locate(after, card))
        with suppress(GaveUp):
            if (plan := quick_search(after, draw, POSITIONS)) is not None:
                return clicks(board, beginning + shorten(after, plan, draw), draw)
    return None


def _beginnings(board: Board, draw: int) -> Iterator[tuple[int, int, list[Move]]]:
    """Each way to make progress, after its clicks and its rank among those with as many."""
    moves = np.empty((MOST_MOVES, 4), np.int64)
    for card, target, pile, index in moves[: list_moves(board, draw, moves)].tolist():
        beginning = [(card, target)]
        covered = board[COVERED + pile]
        if target == HOME and is_spare(board, card):
            rank = 0
        elif covered and index == covered:
            rank = 1
        else:
            rank = 2 if pile == TALON else 3
        if target != HOME and pile != TALON and index > covered:
            # Splitting a run can be taken back, so it counts only with the card that it sends home.
            beginning.append((int(board[pile * ROOM + index - 1]), HOME))
        yield len(clicks(board, beginning, draw)), rank, beginning
