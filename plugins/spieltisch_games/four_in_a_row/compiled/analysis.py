"""Finds out what the moves of one position are worth: by proof where the work allows, else by playouts."""

import random

from spieltisch import Sight
from spieltisch.kits.cells import EMPTY
from spieltisch_games.four_in_a_row.compiled import boards, proving, sampling
from spieltisch_games.four_in_a_row.rules import COLUMNS, State

LOST, DRAWN, WON = 0.0, 0.5, 1.0

ROUNDS = 18
PLAYOUTS, POSITIONS = 5_000, 220_000
"""The work of one round, which takes about a twentieth of a second."""
FOCUS = 0.7
"""After the first round, each move gets this much of the work that the next better one gets."""


class Candidate:
    """A move, and what is known of its worth."""

    def __init__(self, column: str, mine: int, taken: int, board: int) -> None:
        self.column = column
        cell = boards.playable(taken, board) & boards.COLUMN << 8 * COLUMNS.index(column)
        self._after = mine ^ taken, taken | cell, board
        self._tree = sampling.new_tree()
        self.least, self.most = LOST, WON
        """What is proved of it."""
        self.estimate = DRAWN
        """What the playouts say."""
        self.at_once = 0
        """1 if it wins. Below 0 if it lets the other seat win: it is -1 if it blocks a threat at least."""
        if boards.has_four(mine | cell):
            self.least, self.estimate, self.at_once = WON, WON, 1
        elif not cell & boards.safe_moves(mine, taken, board):
            self.most = self.estimate = LOST
            self.at_once = -1 if cell & boards.completing(mine ^ taken) else -2

    @property
    def worth(self) -> float:
        return min(max(self.estimate, self.least), self.most)

    @property
    def is_proved(self) -> bool:
        return self.least == self.most

    def sample(self, playouts: int, rng: random.Random) -> None:
        sampling.sample(*self._after, self._tree, playouts, rng.getrandbits(63))
        root = self._tree[sampling.ROOT]
        self.estimate = float(root[sampling.POINTS] / (2 * root[sampling.VISITS]))

    def prove(self, table: proving.Table, work: int) -> None:
        while work > 0 and not self.is_proved:
            for_win = self.most == WON and (self.least == DRAWN or self.estimate > DRAWN)
            aim = WON if for_win else DRAWN
            thwarted, visited = proving.prove(*self._after, int(not for_win), table, work)
            work -= visited
            if thwarted == proving.YES:
                self.most = aim - DRAWN
            elif thwarted == proving.NO:
                self.least = aim


def analyse(sight: Sight[State], played: str | None = None) -> list[Candidate]:
    """The moves, best first. It stops once the best is sure and, if one was `played`, what both are worth."""
    position, table = _as_bits(sight.view), proving.new_table()
    moves = [Candidate(column, *position) for (column,) in sight.moves]
    for number in range(ROUNDS):
        in_doubt = _in_doubt(moves, played)
        if not in_doubt or (number and sight.out_of_time()):
            break
        weights = [FOCUS**place if number else 1 for place in range(len(in_doubt))]
        for move, weight in zip(in_doubt, weights, strict=True):
            move.sample(round(PLAYOUTS * weight / sum(weights)), sight.rng)
            move.prove(table, round(POSITIONS * weight / sum(weights)))
    return sorted(moves, key=_merit, reverse=True)


def _in_doubt(moves: list[Candidate], played: str | None) -> list[Candidate]:
    """The moves on which more work could change the result, the most important first."""
    if not played and sum(move.most > LOST for move in moves) == 1:
        return []
    assured = max(move.least for move in moves)
    open_ = (move for move in moves if not move.is_proved and (move.most > assured or move.column == played))
    return sorted(open_, key=lambda move: (move.column == played, _merit(move)), reverse=True)


def _merit(move: Candidate) -> tuple[float, ...]:
    return move.at_once, move.worth, move.least, move.most, move.estimate


def _as_bits(view: State) -> tuple[int, int, int]:
    rows, mine, taken, board = len(view.cells) // len(COLUMNS), 0, 0, 0
    for index, owner in enumerate(view.cells):
        y, x = divmod(index, len(COLUMNS))
        cell = 1 << 8 * x + rows - 1 - y
        mine |= cell * (owner == str(view.turn))
        taken |= cell * (owner != EMPTY)
        board |= cell
    return mine, taken, board
