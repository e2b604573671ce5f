"""A slow, plain player of the tests' own, who tries every layout that some numbers allow."""

from itertools import combinations, product


def drawn(*rows, level):
    """A field from a picture with `*` for a mine and `S` for a start."""
    marks = [(mark, [x, y]) for y, row in enumerate(rows) for x, mark in enumerate(row)]
    return {
        "level": level,
        "width": len(rows[0]),
        "height": len(rows),
        "mines": [cell for mark, cell in marks if mark == "*"],
        "starts": [cell for mark, cell in marks if mark == "S"],
    }


class Player:
    def __init__(self, puzzle, start):
        self.cells = set(product(range(puzzle["width"]), range(puzzle["height"])))
        self._mines = set(map(tuple, puzzle["mines"]))
        self.open, self.pegs = set(), set()
        self.step(tuple(start))

    @property
    def done(self):
        return self.open | self._mines == self.cells

    def around(self, cell):
        return {(cell[0] + dx, cell[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)} & self.cells - {
            cell
        }

    def number(self, cell):
        assert cell in self.open
        return len(self.around(cell) & self._mines)

    def step(self, cell):
        assert cell not in self._mines
        self.open.add(cell)
        if self.number(cell) == 0:
            for other in self.around(cell) - self.open:
                self.step(other)

    def frontier(self):
        return sorted(cell for cell in self.open if self.around(cell) - self.open - self.pegs)

    def settled(self, numbers):
        """The cells that are safe, and those that are mines, in every layout that suits the numbers."""
        layouts, seen = [self.pegs], self.open | self.pegs
        for cell in map(tuple, numbers):
            new = self.around(cell) - seen
            seen = seen | new
            layouts = [
                layout | set(more)
                for layout in layouts
                if (missing := self.number(cell) - len(layout & self.around(cell))) >= 0
                for more in combinations(new, missing)
            ]
        return seen - self.open - set.union(*layouts), set.intersection(*layouts) - self.pegs

    def clear(self):
        while self._settle([cell] for cell in self.frontier()) or self._settle(self._pairs()):
            pass
        return self.done

    def _pairs(self):
        return ((a, b) for a, b in combinations(self.frontier(), 2) if self.around(a) & self.around(b))

    def _settle(self, groups):
        before = len(self.open) + len(self.pegs)
        for numbers in groups:
            safe, mines = self.settled(numbers)
            self.pegs |= mines
            for cell in safe:
                self.step(cell)
        return len(self.open) + len(self.pegs) > before
