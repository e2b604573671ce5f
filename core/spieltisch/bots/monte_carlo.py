"""Monte Carlo tree search, for a game without secrets that has no `evaluate`.

Each seat plays for itself. Results that are certain are proved and passed up, as in MCTS-Solver
(Winands, Björnsson and Saito, 2008).
"""

from math import log, sqrt
from typing import Any

from spieltisch.api.moves import Move
from spieltisch.api.outcome import Outcome
from spieltisch.bots.metering import MeteredGame
from spieltisch.bots.worth import WON

EXPLORATION = 0.7
_CHOICE_PRICE = 0.35
"""Microseconds for weighing one move on the way down."""
_ROUND_PRICE = 20

Worths = list[float]


class TreeNode:
    __slots__ = ("edges", "proved", "seat", "state", "untried", "visits")

    def __init__(self, state: Any, seat: int, proved: Worths | None = None) -> None:
        self.state = state
        self.seat = seat
        self.proved = proved
        self.untried: list[Move] | None = None
        self.edges: list[Edge] = []
        self.visits = 0


class Edge:
    """A move. It leads to one node or, where chance has a say, to one for each result met so far."""

    __slots__ = ("by_chance", "move", "node", "total", "visits")

    def __init__(self, move: Move) -> None:
        self.move = move
        self.node: TreeNode | None = None
        self.by_chance: dict[tuple[object, ...], TreeNode] = {}
        self.total = 0.0
        self.visits = 0

    @property
    def proved(self) -> Worths | None:
        return self.node.proved if self.node else None


def rank_by_playouts(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> list[Move]:
    """The moves, best first."""
    root = _searched(metered, state, seat, moves)

    def merit(edge: Edge) -> tuple[float, float]:
        if edge.proved and (root.proved or edge.proved[seat] >= WON):
            return 1 + edge.proved[seat], edge.visits
        mean = edge.proved[seat] if edge.proved else edge.total / edge.visits
        return mean - (0 if edge.proved else 0.5 / sqrt(edge.visits)) - (mean <= 1 - WON), edge.visits

    return [edge.move for edge in sorted(root.edges, key=merit, reverse=True)] + (root.untried or [])


def weigh_by_playouts(metered: MeteredGame, state: Any, seat: int, move: Move) -> tuple[float, float]:
    """The move's worth, and a bound on the standard error of that."""
    (edge,) = _searched(metered, state, seat, [move]).edges
    return (edge.proved[seat], 0) if edge.proved else (edge.total / edge.visits, 0.5 / sqrt(edge.visits))


def _searched(metered: MeteredGame, state: Any, seat: int, moves: list[Move]) -> TreeNode:
    root = TreeNode(state, seat)
    root.untried = list(moves)
    while root.proved is None and not metered.spent():
        _grow(metered, root)
    return root


def _grow(metered: MeteredGame, root: TreeNode) -> None:
    """Go down to a new node, play out from there, and credit the way."""
    metered.work -= _ROUND_PRICE
    node, path = root, []
    while node.proved is None and (node.visits or node is root) and (edge := _select(metered, node)):
        path.append((node, edge))
        node = edge.node or _follow(metered, node, edge)
    node.visits += 1
    worths = node.proved or _worths(metered, *metered.playout(node.state, node.seat - 1))
    for node, edge in reversed(path):
        node.visits += 1
        edge.visits += 1
        edge.total += worths[node.seat]
        if edge.proved:
            node.proved = _proof(node, edge.proved)


def _select(metered: MeteredGame, node: TreeNode) -> Edge | None:
    if node.untried is None:
        node.untried = metered.moves(node.state, node.seat)
    if node.untried:
        node.edges.append(Edge(node.untried.pop(int(metered.rng.random() * len(node.untried)))))
        return node.edges[-1]
    metered.work -= _CHOICE_PRICE * len(node.edges)
    reach = EXPLORATION * sqrt(log(node.visits))
    best, highest = None, -1.0
    for edge in node.edges:
        if edge.node and edge.node.proved:
            bound = edge.node.proved[node.seat]
        else:
            bound = edge.total / edge.visits + reach / sqrt(edge.visits)
        if bound > highest:
            best, highest = edge, bound
    return best


def _follow(metered: MeteredGame, parent: TreeNode, edge: Edge) -> TreeNode:
    state, outcome = metered.step(parent.state, parent.seat, edge.move)
    chance = tuple(metered.ctx.chance)
    if chance in edge.by_chance:
        return edge.by_chance[chance]
    seat = None if outcome else metered.mover(state, parent.seat)
    node = (
        TreeNode(state, parent.seat, _worths(metered, state, outcome))
        if seat is None
        else TreeNode(state, seat)
    )
    if chance:
        edge.by_chance[chance] = node
    else:
        edge.node = node
    return node


def _worths(metered: MeteredGame, state: Any, outcome: Outcome | None) -> Worths:
    return [metered.worth(state, outcome, seat) for seat in range(metered.game.seat_count)]


def _proof(node: TreeNode, latest: Worths) -> Worths | None:
    # Alone, every finish may count as a win, and the score decides.
    if latest[node.seat] >= WON and len(latest) > 1:
        return latest
    proofs = [edge.proved for edge in node.edges if edge.proved]
    if node.untried or len(proofs) < len(node.edges):
        return None
    return max(proofs, key=lambda worths: worths[node.seat])
