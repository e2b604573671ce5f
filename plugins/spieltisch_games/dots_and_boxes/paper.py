"""Which lines and boxes a sheet has. Dots are named from `a1` at the top left, and a line by its two dots."""

from functools import cache

from spieltisch.kits.grid import square_grid


class Paper:
    def __init__(self, size: int) -> None:
        self.size = size
        self.dots = dots = square_grid(size + 1, size + 1)
        self.boxes = square_grid(size, size)
        across = [(dot, dot + 1) for dot in dots.cells if dot % dots.columns < size]
        down = [(dot, dot + dots.columns) for dot in dots.cells[: -dots.columns]]
        self.ends = across + down
        """The two dots of each line."""
        self.names = [f"{dots.names[one]}-{dots.names[other]}" for one, other in self.ends]
        self.by_name = {name: line for line, name in enumerate(self.names)}
        self.sides = [
            (box, box + size, left := len(across) + box + box // size, left + 1) for box in self.boxes.cells
        ]
        """The four lines of each box."""
        self.beside = [
            [box for box, sides in enumerate(self.sides) if line in sides] for line in range(len(self.ends))
        ]
        """The one or two boxes of each line."""


paper_of = cache(Paper)
