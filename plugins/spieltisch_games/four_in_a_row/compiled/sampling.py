"""Estimates a position by Monte Carlo tree search. Neither seat ever overlooks a win in one."""

from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from spieltisch.compiling.bits import count
from spieltisch.compiling.jit import compiled, subroutine
from spieltisch_games.four_in_a_row.compiled.boards import safe_moves

VISITS, POINTS, _FIRST_CHILD = 0, 1, 2
"""A node's fields. The seat that has moved there gets two points for a win, and one for a draw."""
ROOT = 1

_NODES = 1 << 16
_LEAF_VISITS = 8
_EXPLORATION = 0.6

Tree = NDArray[np.int32]
"""A row for each node, with a node's children side by side. Row 0 counts the rows in use."""


def new_tree() -> Tree:
    tree = np.zeros((_NODES, 3), np.int32)
    tree[0, 0] = ROOT + 1
    return tree


@compiled
def sample(root_mine: int, root_taken: int, board: int, tree: Tree, playouts: int, luck: int) -> None:
    """Adds playouts to the position's tree. The seat on turn must not have a win in one."""
    path = np.empty(50, np.int64)
    for _ in range(playouts):
        mine, taken, path[0] = root_mine, root_taken, ROOT
        depth = length = 0
        moves = safe_moves(mine, taken, board)
        while moves:
            width = count(moves)
            if depth == length and _has_children(tree, path[depth], width):
                choice = _most_promising(tree, path[depth], width)
                path[depth + 1] = tree[path[depth], _FIRST_CHILD] + choice
                depth += 1
            else:
                luck = luck * 6364136223846793005 + 1442695040888963407
                choice = (luck >> 40 & 0xFFFFFF) * width >> 24
            for _ in range(choice):
                moves &= moves - 1
            mine, taken = mine ^ taken, taken | moves & -moves
            moves = safe_moves(mine, taken, board)
            length += 1
        for step in range(depth + 1):
            tree[path[step], VISITS] += 1
            tree[path[step], POINTS] += 1 if taken == board else 0 if (length - step) % 2 else 2


@subroutine
def _has_children(tree: Tree, node: int, width: int) -> bool:
    """A leaf gets them once it has been visited often enough, while there is room."""
    if not tree[node, _FIRST_CHILD] and tree[node, VISITS] >= _LEAF_VISITS and tree[0, 0] + width <= _NODES:
        tree[node, _FIRST_CHILD] = tree[0, 0]
        tree[0, 0] += width
    return bool(tree[node, _FIRST_CHILD])


@subroutine
def _most_promising(tree: Tree, node: int, width: int) -> int:
    reach = _EXPLORATION * sqrt(log(tree[node, VISITS]))
    best, highest = 0, -1.0
    for choice in range(width):
        child = tree[node, _FIRST_CHILD] + choice
        visits = tree[child, VISITS] + 1e-6
        bound = tree[child, POINTS] / (2 * visits) + reach / sqrt(visits)
        if bound > highest:
            best, highest = choice, bound
    return best
