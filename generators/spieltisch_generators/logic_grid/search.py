"""Proposes riddles: add true clues until deduction fills the grid, then drop those it can do without."""

from collections import Counter
from random import Random

import numpy as np

from .clues import Clue, Dimensions, Kind, Places, Riddle
from .grader import empty_grid, encode, solves
from .techniques import EASY, HARD, MEDIUM, SOLVED, STUCK, Numbers, deduce, tick

# The rarest riddles, medium ones of three by three, take about 300.
ATTEMPTS = 10_000

# How often each kind is drawn, in the order of `Kind`. Weak clues are drawn more often than they survive.
_WEIGHTS = {
    EASY: (6, 3, 3, 1, 2, 0, 3, 3, 1),
    MEDIUM: (2, 2, 2, 2, 3, 1, 3, 3, 2),
    HARD: (0, 1, 2, 2, 3, 2, 4, 3, 3),
}


def propose(shape: Dimensions, grade: int, random: Random) -> Riddle | None:
    """A riddle of exactly this grade without a spare clue, if a bounded search finds one."""
    for _ in range(ATTEMPTS):
        places = [place for _ in range(shape.scale) for place in random.sample(range(shape.size), shape.size)]
        places += range(shape.size)
        clues = _thin_out(shape, grade, _gather(shape, grade, places, random))
        rows = encode(clues)
        if grade > EASY and solves(shape, rows, grade - 1):
            continue
        if _is_varied(clues) and not _has_spare(shape, rows):
            random.shuffle(clues)
            return Riddle(shape, tuple(clues), places)
    return None


def _gather(shape: Dimensions, grade: int, places: Places, random: Random) -> list[Clue]:
    grid = empty_grid(shape)
    clues: list[Clue] = []
    rows = encode(clues)
    while True:
        clue = _true_clue(shape, places, random.choices(list(Kind), _WEIGHTS[grade])[0], random)
        longer, before = np.concatenate((rows, encode([clue]))), grid.tobytes()
        state = deduce(grid, shape.size, longer, grade)
        if grid.tobytes() != before:
            clues.append(clue)
            rows = longer
        if state == SOLVED:
            return clues


def _true_clue(shape: Dimensions, places: Places, kind: Kind, random: Random) -> Clue:
    def anything() -> int:
        return int(random.random() * len(places))

    def partner(item: int) -> int:
        members = shape.members(shape.category(anything()))
        return places.index(places[item], members.start)

    while True:
        a, b = anything(), anything()
        items: tuple[int, ...]
        match kind:
            case Kind.IS:
                items = a, partner(a)
            case Kind.NEITHER:
                items = a, b, random.choice(shape.members(shape.category(b)))
            case Kind.ALL_DIFFERENT:
                items = (a, b, anything(), anything())[: random.choice((3, 4, 4))]
            case Kind.EITHER_OR:
                items = a, b, partner(a)
            case Kind.PAIRS:
                items = a, b, partner(a), partner(b)
            case _:
                items = a, b
        clue = Clue(kind, items, places[b] - places[a] if kind is Kind.DIFFERENCE else 0)
        if clue.holds(places) and clue.can_be_said(shape):
            return clue.tidied()


def _thin_out(shape: Dimensions, grade: int, clues: list[Clue]) -> list[Clue]:
    rows = encode(clues)
    kept = np.ones(len(clues), dtype=bool)
    for index in range(len(clues)):
        kept[index] = False
        kept[index] = not solves(shape, rows[kept], grade)
    return [clue for clue, needed in zip(clues, kept, strict=True) if needed]


def _is_varied(clues: list[Clue]) -> bool:
    kinds = Counter(clue.kind for clue in clues)
    return len(kinds) >= 3 and 2 * max(kinds.values()) <= len(clues)


def _has_spare(shape: Dimensions, rows: Numbers) -> bool:
    """A clue that deduction needs can still be spare, since trial and error may do without it."""
    return any(
        _count_solutions(empty_grid(shape), shape, np.delete(rows, index, axis=0), 2) == 1
        for index in range(len(rows))
    )


def _count_solutions(grid: Numbers, shape: Dimensions, rows: Numbers, enough: int) -> int:
    state = deduce(grid, shape.size, rows, MEDIUM)
    if state != STUCK:
        return int(state == SOLVED)
    scale = shape.members(shape.scale)
    open_places = [cells >> scale.start for cells in grid.tolist()]
    _, item = min((bits.bit_count(), item) for item, bits in enumerate(open_places) if bits & (bits - 1))
    found = 0
    for place in range(shape.size):
        if found < enough and open_places[item] >> place & 1:
            trial = grid.copy()
            tick(trial, shape.size, item, scale[place])
            found += _count_solutions(trial, shape, rows, enough - found)
    return found
