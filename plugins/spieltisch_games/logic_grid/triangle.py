"""The triangular grid, which has a block for each two categories, and what its ticks add up to.

Items are numbered through all categories: with four in each, the second category has 4 to 7.
"""

from collections.abc import Iterable
from functools import cache

from spieltisch.kits.grid import column_name

Table = list[list[list[int]]]
"""For each name and each further category, the items that the ticks give it. One is an answer."""


class Triangle:
    """The names head the first rows. The other categories run along the top, and backwards down the side."""

    def __init__(self, categories: int, size: int) -> None:
        self.categories = categories
        self.size = size
        self.across = list(range(size, categories * size))
        self.down = [
            category * size + n for category in (0, *range(categories - 1, 1, -1)) for n in range(size)
        ]
        side = range(len(self.across))
        self.places = [(x, y) for y in side for x in side if x // size + y // size < categories - 1]
        self.names = tuple(f"{column_name(x)}{y + 1}" for x, y in self.places)
        self.by_name = {name: cell for cell, name in enumerate(self.names)}
        self.pairs = [(self.down[y], self.across[x]) for x, y in self.places]
        self._by_pair = {frozenset(pair): cell for cell, pair in enumerate(self.pairs)}

    def cell_of(self, one: int, other: int) -> int | None:
        return self._by_pair.get(frozenset((one, other)))

    def table(self, ticks: Iterable[int]) -> Table:
        """Follows ticks from each name by any detour. Where they disagree, the nearest items count."""
        partners: dict[int, list[int]] = {}
        for cell in ticks:
            one, other = self.pairs[cell]
            partners.setdefault(one, []).append(other)
            partners.setdefault(other, []).append(one)
        return [self._row(name, partners) for name in range(self.size)]

    def _row(self, name: int, partners: dict[int, list[int]]) -> list[list[int]]:
        found = {0: [name]}
        reached = [name]
        while reached:
            nearest: dict[int, list[int]] = {}
            for item in sorted({partner for known in reached for partner in partners.get(known, ())}):
                if item // self.size not in found:
                    nearest.setdefault(item // self.size, []).append(item)
            found |= nearest
            reached = [items[0] for items in nearest.values() if len(items) == 1]
        return [found.get(category, []) for category in range(1, self.categories)]


triangle_of = cache(Triangle)
