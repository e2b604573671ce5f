"""Chains of boxes decide the game, and counting them sees much further than a search could."""

import random
from copy import copy

from spieltisch.kits.cells import EMPTY
from spieltisch_games.dots_and_boxes.paper import Paper

EASY_LAPSES = 0.25
FORESIGHT = 9
"""With no more safe lines than this, the strong bot tries every order of them."""
TOLERANCE = 3
"""In boxes of lead. A smaller gift may be a sacrifice."""


class Sketch:
    """The free lines, and how many sides each box still lacks. Lines can be tried out on it."""

    def __init__(self, paper: Paper, lines: str) -> None:
        self.paper = paper
        self.free = {line for line, drawn in enumerate(lines) if drawn == EMPTY}
        self.lacks = [len(self.free.intersection(sides)) for sides in paper.sides]

    def after(self, line: int | None = None) -> "Sketch":
        sketch = copy(self)
        sketch.free, sketch.lacks = set(self.free), list(self.lacks)
        if line is not None:
            sketch.draw(line)
        return sketch

    def draw(self, line: int) -> None:
        self.free.remove(line)
        for box in self.paper.beside[line]:
            self.lacks[box] -= 1

    def fewest_lacking(self, line: int) -> int:
        return min(self.lacks[box] for box in self.paper.beside[line])

    def closing_lines(self) -> list[int]:
        return sorted(line for line in self.free if self.fewest_lacking(line) == 1)

    def safe_lines(self) -> list[int]:
        """Those that give no box a third side."""
        return sorted(line for line in self.free if self.fewest_lacking(line) > 2)

    def harvest(self) -> tuple[int, int]:
        """Close all that can be closed. Returns how many boxes that gave, and how many lines it took."""
        closed, free = self.lacks.count(0), len(self.free)
        while 1 in self.lacks:
            self.draw(*self.free.intersection(self.paper.sides[self.lacks.index(1)]))
        return self.lacks.count(0) - closed, free - len(self.free)

    def careful_lines(self) -> list[int]:
        """The lines that close a box, else the safe ones, else those that give the fewest boxes away."""
        if found := self.closing_lines() or self.safe_lines():
            return found
        gifts = {line: self.after(line).harvest() for line in sorted(self.free)}
        least = min(gifts.values())
        return [line for line, gift in gifts.items() if gift == least]


def choose(sketch: Sketch, level: str, duel: bool, rng: random.Random) -> int:
    if level == "easy":
        careful = sketch.safe_lines() if rng.random() > EASY_LAPSES else []
        return rng.choice(sketch.closing_lines() or careful or sorted(sketch.free))
    lines = sketch.careful_lines()
    rng.shuffle(lines)
    if level != "strong" or not duel:
        return lines[0]
    if 1 in sketch.lacks:
        return _close_or_decline(sketch, lines)
    if 0 < len(sketch.safe_lines()) <= FORESIGHT:
        known: dict[frozenset[int], int] = {}
        return min(lines, key=lambda line: _lead(sketch.after(line), known))
    return lines[0]


def lead_after(sketch: Sketch, line: int) -> int:
    """By how many boxes the seat wins the rest of a duel. With many safe lines, only those on offer count."""
    foreseen = len(sketch.safe_lines()) <= FORESIGHT
    lead, sign = 0, 1
    while True:
        before, sketch = sketch, sketch.after(line)
        closed = sketch.lacks.count(0) - before.lacks.count(0)
        lead, sign = lead + sign * closed, sign if closed else -sign
        if not (closing := sketch.closing_lines()):
            return lead + (sign * _lead(sketch, {}) if foreseen else 0)
        line = _close_or_decline(sketch, closing)


def _close_or_decline(sketch: Sketch, closing: list[int]) -> int:
    """Leave the last two boxes of a chain, or four of a loop, if the other side must then open the next."""
    rest = sketch.after()
    boxes, _ = rest.harvest()
    if boxes in (2, 4) and not rest.safe_lines() and boxes + _lead_of_opener(rest) < 0:
        for line in sorted(sketch.free - rest.free - set(closing)):
            if sketch.after(line).harvest() == (boxes, boxes // 2):
                return line
    # A lone box first, so that the end of a chain is still there to be left.
    return min(closing, key=lambda line: 2 in (sketch.lacks[box] for box in sketch.paper.beside[line]))


def _lead(sketch: Sketch, known: dict[frozenset[int], int]) -> int:
    """By how many boxes the side on turn wins the rest, if both draw safe lines while there are any."""
    key = frozenset(sketch.free)
    if key not in known:
        leads = [-_lead(sketch.after(line), known) for line in sketch.safe_lines()]
        known[key] = max(leads) if leads else _lead_of_opener(sketch)
    return known[key]


def _lead_of_opener(sketch: Sketch) -> int:
    """The lead of the side that has to open a chain, if the shortest is always opened first."""
    lead = 0
    for boxes, is_loop in reversed(_chains(sketch)):
        declined = boxes - (8 if is_loop else 4) - lead
        lead = -max(boxes + lead, declined) if boxes > 2 else -(boxes + lead)
    return lead


def _chains(sketch: Sketch) -> list[tuple[int, bool]]:
    """The length of each chain in the order of opening, and whether it is a loop."""
    chains = []
    while untried := {line for line in sketch.free if sketch.fewest_lacking(line) == 2}:
        openings = []
        while untried:
            rest = sketch.after(min(untried))
            boxes, lines = rest.harvest()
            # A loop takes one line less, as its last closes two boxes.
            openings.append((boxes, lines < boxes, rest))
            untried &= rest.free
        boxes, is_loop, sketch = min(openings, key=lambda opening: opening[0])
        chains.append((boxes, is_loop))
    return chains
