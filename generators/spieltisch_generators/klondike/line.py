"""From a plan to a short line of clicks: drop the moves that are not needed, and save draws."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spieltisch.compiling.jit import compiled
from spieltisch_generators.klondike.board import (
    COVERED,
    HEIGHT,
    ROOM,
    TALON,
    WASTE,
    Board,
    Ints,
    compiled_draws_to,
    draws_to,
    goes_home,
    is_won,
    kind,
    locate,
    play,
    talon,
    wide,
)
from spieltisch_generators.klondike.cards import HOME, KING, NAMES, RANKS, Move

BEAM = 12
DROPPED = -1


def clicks(board: Board, plan: Iterable[Move], draw: int) -> list[str]:
    """The plan in the game's notation, with its draws."""
    board = board.copy()
    line = []
    for card, target in plan:
        pile, index = locate(board, card)
        if pile == TALON:
            line += ["draw"] * draws_to(index, int(board[WASTE]), int(board[HEIGHT + TALON]), draw)
        line.append(f"{NAMES[card]} {'f' if target == HOME else target + 1}")
        play(board, target, pile, index)
    return line


def shorten(board: Board, plan: list[Move], draw: int) -> list[Move]:
    return _drop_detours(board, _save_draws(board, plan, draw), draw)


def _drop_detours(board: Board, plan: list[Move], draw: int) -> list[Move]:
    """Where the plan still wins, leave out a move to a column, or let its card go home at once instead."""
    cards = np.array([card for card, _ in plan], np.int64)
    targets = np.array([target for _, target in plan], np.int64)
    in_talon = set(talon(board))
    first_moves = {card: step for step, (card, _) in reversed(list(enumerate(plan)))}
    for step, (card, target) in reversed(list(enumerate(plan))):
        if target == HOME:
            continue
        left_out, straight_home = targets.copy(), targets.copy()
        left_out[step] = DROPPED
        straight_home[step:][cards[step:] == card] = DROPPED
        straight_home[step] = HOME
        # To take a card at another time would undo what was saved in draws.
        is_take = card in in_talon and first_moves[card] == step
        tries = [straight_home] if is_take else [left_out, straight_home]
        targets = next((shorter for shorter in tries if _wins(board.copy(), draw, cards, shorter)), targets)
    return [move for move in zip(cards.tolist(), targets.tolist(), strict=True) if move[1] != DROPPED]


@compiled
def _wins(board: Board, draw: int, cards: Ints, targets: Ints) -> bool:
    for step in range(len(cards)):
        card, target = cards[step], targets[step]
        if target == DROPPED:
            continue
        pile, index = locate(board, card)
        if pile < 0 or index < board[COVERED + pile]:
            return False
        height = wide(board[HEIGHT + pile])
        if pile == TALON and compiled_draws_to(index, wide(board[WASTE]), height, draw) < 0:
            return False
        if target == HOME:
            fits = goes_home(board, card) and (pile == TALON or index == height - 1)
        elif board[HEIGHT + target]:
            fits = kind(board[target * ROOM + board[HEIGHT + target] - 1]) ^ 1 == kind(card) + 2
        else:
            fits = card % RANKS == KING
        if not fits:
            return False
        play(board, target, pile, index)
    return is_won(board)


class _TalonOrder(NamedTuple):
    """An order in which to take cards from the talon."""

    draws: int
    taken: tuple[int, ...]
    left: int
    """As bits, by their places in the first talon."""
    waste: int


def _save_draws(board: Board, plan: list[Move], draw: int) -> list[Move]:
    """Reorder the plan so that cards are taken as they come up, and other moves are made early."""
    row = talon(board)
    needs, takes = _dependencies(board, plan)
    best = planned = _TalonOrder(0, (), 2 ** len(row) - 1, int(board[WASTE]))
    routes = [best]
    for place in takes:
        planned = _take(planned, place, draw) or planned
        # The planned route stays in the beam, as in draw three all others may come to a dead end.
        found = {(planned.left, planned.waste): planned}
        for route in routes:
            for other, step in takes.items():
                if needs[step] & route.left == 1 << other and (longer := _take(route, other, draw)):
                    key = longer.left, longer.waste
                    found[key] = min(longer, found.get(key, longer))
        routes = [*sorted(found.values())[:BEAM], found[planned.left, planned.waste]]
        best = routes[0]
    turns = {
        need: max((n for n, p in enumerate(best.taken) if need >> p & 1), default=-1) for need in set(needs)
    }
    return [plan[step] for step in sorted(range(len(plan)), key=lambda step: turns[needs[step]])]


def _take(route: _TalonOrder, place: int, draw: int) -> _TalonOrder | None:
    index = (route.left & ((1 << place) - 1)).bit_count()
    draws = draws_to(index, route.waste, route.left.bit_count(), draw)
    return (
        None
        if draws < 0
        else _TalonOrder(route.draws + draws, (*route.taken, place), route.left ^ 1 << place, index)
    )


def _dependencies(board: Board, plan: list[Move]) -> tuple[list[int], dict[int, int]]:
    """For each move, the talon places that it waits for; and for each place, the move that takes it.

    Two moves keep their order if they touch the same column or foundation.
    """
    row = talon(board)
    board = board.copy()
    latest = [0] * (HOME + 4)
    needs: list[int] = []
    takes = {}
    for step, (card, target) in enumerate(plan):
        pile, index = locate(board, card)
        play(board, target, pile, index)
        onto = HOME + card // RANKS if target == HOME else target
        if pile == TALON:
            takes[row.index(card)] = step
            latest[onto] |= 1 << row.index(card)
        else:
            latest[onto] = latest[pile] = latest[onto] | latest[pile]
        needs.append(latest[onto])
    return needs, takes
