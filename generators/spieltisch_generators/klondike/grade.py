"""How hard a deal is for a player who cannot see the covered cards, by how often a greedy one wins it."""

import numpy as np

from spieltisch.compiling.jit import compiled
from spieltisch_generators.klondike.board import (
    CARD,
    COVERED,
    HEIGHT,
    INDEX,
    MOST_MOVES,
    PILE,
    TALON,
    TARGET,
    WASTE,
    Board,
    Ints,
    is_spare,
    is_won,
    list_moves,
    play,
    wide,
)
from spieltisch_generators.klondike.cards import HOME
from spieltisch_generators.splitmix import Stream, below, stream

PLAYOUTS = 64
WINS = {
    1: {"easy": range(52, 65), "medium": range(16, 52), "hard": range(16)},
    3: {"easy": range(16, 65), "medium": range(2, 16), "hard": range(2)},
}
"""By draw, how many playouts a deal of each level lets win."""


def wins(board: Board, draw: int) -> int:
    moves = np.empty((MOST_MOVES, 4), np.int64)
    chance = stream(0)
    return sum(_playout(board.copy(), draw, moves, chance) for _ in range(PLAYOUTS))


def grade(board: Board, draw: int) -> str:
    won = wins(board, draw)
    return next(level for level, band in WINS[draw].items() if won in band)


@compiled
def _playout(board: Board, draw: int, moves: Ints, chance: Stream) -> bool:
    """Play without undo, knowing only the open cards, until two rounds of the stock bring no move."""
    idle_rounds = 0
    while idle_rounds < 3 and not is_won(board):
        best, best_appeal = -1, 0
        for k in range(list_moves(board, wide(0), moves)):
            appeal = _appeal(board, moves[k], idle_rounds > 1) + below(chance, wide(100))
            if appeal > best_appeal:
                best, best_appeal = k, appeal
        if best >= 0:
            target, pile, index = moves[best, TARGET], moves[best, PILE], moves[best, INDEX]
            splits = target != HOME and pile != TALON and index > board[COVERED + pile]
            play(board, target, pile, index)
            if splits:
                play(board, wide(HOME), pile, index - 1)
            idle_rounds = 0
        elif board[WASTE] == board[HEIGHT + TALON]:
            board[WASTE] = 0
            idle_rounds += 1
        else:
            board[WASTE] = min(board[WASTE] + draw, board[HEIGHT + TALON])
    return is_won(board)


@compiled
def _appeal(board: Board, move: Ints, stuck: bool) -> int:
    """A whim of 0 to 99 is added, and a move is made only above 0. So -20 is passed over one time in five."""
    covered = board[COVERED + move[PILE]]
    if move[TARGET] == HOME and is_spare(board, move[CARD]):
        return 400
    if covered and move[INDEX] == covered:
        return int(200 + 10 * covered)
    if stuck:
        return 1
    if move[PILE] == TALON:
        return -20
    return -50 if move[TARGET] == HOME or move[INDEX] == 0 else -100
