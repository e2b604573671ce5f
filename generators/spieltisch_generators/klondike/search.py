"""The quick search: depth first with all cards known, the most promising move first, no position twice."""

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.jit import INT8, compiled
from spieltisch_generators.klondike.board import (
    CARD,
    COVERED,
    FOUNDATION,
    HEIGHT,
    INDEX,
    MOST_MOVES,
    PILE,
    ROOM,
    SIZE,
    TALON,
    TARGET,
    WASTE,
    Board,
    Ints,
    compiled_draws_to,
    goes_home,
    is_spare,
    is_won,
    kind,
    list_moves,
    play,
    wide,
)
from spieltisch_generators.klondike.cards import HOME, KING, RANKS, Move
from spieltisch_generators.splitmix import scramble

Keys = NDArray[np.uint64]

DEEPEST = 160
LOST, GAVE_UP = -1, -2


class GaveUp(Exception):
    """The search has visited as many positions as it may."""


def quick_search(board: Board, draw: int, positions: int) -> list[Move] | None:
    """A winning plan, or None if no move that the search knows leads to one. Otherwise raises `GaveUp`."""
    boards = np.empty((DEEPEST + 1, SIZE), INT8)
    boards[0] = board
    moves = np.empty((DEEPEST, MOST_MOVES, 4), np.int64)
    scores = np.empty((DEEPEST, MOST_MOVES), np.int64)
    seen = np.zeros(2 << positions.bit_length(), np.uint64)
    plan = np.empty((DEEPEST, 2), np.int64)
    length = _search(boards, moves, scores, seen, plan, draw, positions)
    if length == GAVE_UP:
        raise GaveUp
    return None if length == LOST else [(card, target) for card, target in plan[:length].tolist()]


@compiled
def _search(
    boards: Board, moves: Ints, scores: Ints, seen: Keys, plan: Ints, draw: int, positions: int
) -> int:
    counts = np.empty(DEEPEST, np.int64)
    depth, arrived = 0, True
    while depth >= 0:
        board = boards[depth]
        if arrived:
            if is_won(board):
                return depth
            if depth == DEEPEST or not _is_new(board, draw, seen):
                depth, arrived = depth - 1, False
                continue
            positions -= 1
            if positions < 0:
                return GAVE_UP
            counts[depth] = list_moves(board, draw, moves[depth])
            _score(board, draw, moves[depth], counts[depth], scores[depth])
        best, best_score = -1, 0
        for k in range(counts[depth]):
            if scores[depth, k] > best_score:
                best, best_score = k, scores[depth, k]
        arrived = best >= 0
        if arrived:
            scores[depth, best] = 0
            move, after = moves[depth, best], boards[depth + 1]
            for k in range(SIZE):
                after[k] = board[k]
            play(after, move[TARGET], move[PILE], move[INDEX])
            plan[depth, 0], plan[depth, 1] = move[CARD], move[TARGET]
        depth += 1 if arrived else -1
    return LOST


@compiled
def _is_new(board: Board, draw: int, seen: Keys) -> bool:
    """Note the position. Columns are summed, as their order does not matter; the talon is what they lack."""
    word = wide(0)
    if draw > 1 and board[WASTE] % draw and board[WASTE] < board[HEIGHT + TALON]:
        word += board[WASTE]
    for suit in range(4):
        word = word * 16 + board[FOUNDATION + suit]
    key = scramble(np.uint64(word))
    for column in range(7):
        covered, start = board[COVERED + column], column * ROOM
        word = wide(covered * 8 + column if covered else 0)
        if board[HEIGHT + column]:
            word = word * 64 + board[start + covered]
            # In a run, rank and colour follow from the first card, which leaves only the suit to note.
            word = (word + 1) << 2 * RANKS
            for k in range(covered + 1, board[HEIGHT + column]):
                word |= (1 + board[start + k] // RANKS % 2) << 2 * (k - covered)
        key += scramble(np.uint64(~word))
    mask = len(seen) - 1
    slot = wide(key) & mask
    while seen[slot]:
        if seen[slot] == key:
            return False
        slot = (slot + 1) & mask
    seen[slot] = key
    return True


@compiled
def _wanted(board: Board) -> int:
    """As bits, the kinds of card on which a run could move, at once or after more cards from the talon."""
    runs = waiting = 0
    for column in range(7):
        start, first = column * ROOM, board[COVERED + column]
        for index in range(first, board[HEIGHT + column]):
            if index == first or goes_home(board, board[start + index - 1]):
                runs |= 1 << kind(board[start + index])
    for index in range(board[HEIGHT + TALON]):
        waiting |= 1 << kind(board[TALON * ROOM + index])
    wanted = 0
    for child in range(2, 2 * KING):
        if (runs | (waiting & wanted)) >> child & 1:
            wanted |= 1 << ((child ^ 1) + 2)
    return wanted


@compiled
def _score(board: Board, draw: int, moves: Ints, count: int, scores: Ints) -> None:
    """Higher scores are tried first, and 0 never."""
    wanted = _wanted(board)
    for k in range(count):
        card, target, pile, index = moves[k, CARD], moves[k, TARGET], moves[k, PILE], moves[k, INDEX]
        covered = board[COVERED + pile]
        # In draw three, taking a card changes which others come up, so no take is safe and none is useless.
        if target == HOME and is_spare(board, card) and (pile != TALON or draw == 1):
            for other in range(count):
                scores[other] = other == k
            return
        if pile == TALON:
            if target == HOME:
                scores[k] = 700 if is_spare(board, card) else 300
            elif wanted >> kind(card) & 1:
                scores[k] = 500
            else:
                scores[k] = 0 if draw == 1 else 130 + card % RANKS
            if scores[k]:
                scores[k] -= compiled_draws_to(index, wide(board[WASTE]), wide(board[HEIGHT + TALON]), draw)
        elif covered and index == covered:
            scores[k] = 900 + 2 * covered + (target != HOME)
        elif target == HOME:
            scores[k] = 350 - card % RANKS
        else:
            scores[k] = 250 if index == 0 else 50
