"""The techniques beyond the basics, in the order in which they are tried."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spieltisch_generators.sudoku.board import strike
from spieltisch_generators.sudoku.native import Array
from spieltisch_generators.sudoku.patterns import subset
from spieltisch_generators.sudoku.rating import long_chains, nets, strong_links, uniqueness, wings
from spieltisch_generators.sudoku.rating.levels import LEAST
from spieltisch_generators.sudoku.rating.long_chains import ANYWHERE, IN_CELLS, IN_UNITS
from spieltisch_generators.sudoku.rating.scale import HIGHEST, RatedStep, for_length
from spieltisch_generators.sudoku.tables import FISH, HIDDEN, NAKED, LookupTables

LONGEST_CHAIN = 12
"""In strong links."""


def new_grounds() -> Array:
    """With room for a grave, which takes every empty cell."""
    return np.empty((100, 2), np.int64)


class OneStepTechnique(NamedTuple):
    """A technique that takes one step, and notes its grounds."""

    least: int
    apply: Callable[[LookupTables, Array, Array], RatedStep | None]


def _strong_links(length: int, least: int, names: tuple[str, ...]) -> OneStepTechnique:
    def apply(t: LookupTables, board: Array, grounds: Array) -> RatedStep | None:
        shape = strong_links.chain(t, board, grounds, length)
        return None if shape == strong_links.NONE else RatedStep(names[shape], least + shape)

    return OneStepTechnique(least, apply)


def _wing(name: str, size: int, ratings: dict[int, int]) -> OneStepTechnique:
    """`ratings` goes by the number of digits in the wing's widest cell."""

    def apply(t: LookupTables, board: Array, grounds: Array) -> RatedStep | None:
        if not wings.wing(t, board, grounds, size, max(ratings)):
            return None
        return RatedStep(name, ratings[max(mask.bit_count() for mask in grounds[: size + 1, 1].tolist())])

    return OneStepTechnique(min(ratings.values()), apply)


def _quad(name: str, kind: int) -> OneStepTechnique:
    step = RatedStep(name, LEAST[name])
    return OneStepTechnique(
        step.rating, lambda t, board, grounds: step if subset(t, board, grounds, kind, 4) else None
    )


def _loop(name: str, least: int, length: int) -> OneStepTechnique:
    def apply(t: LookupTables, board: Array, grounds: Array) -> RatedStep | None:
        form = uniqueness.loop(t, board, grounds, length)
        return RatedStep(name, least + min(max(form - uniqueness.SUBSET, 0), 2)) if form else None

    return OneStepTechnique(least, apply)


def _grave(t: LookupTables, board: Array, grounds: Array) -> RatedStep | None:
    form = uniqueness.grave(t, board, grounds)
    return RatedStep("bivalue_grave", (56, 57, 57, 58, 59, 60, 61)[min(form, 7) - 1]) if form else None


PATTERNS = (
    _strong_links(2, 40, ("skyscraper", "two_string_kite", "turbot_fish", "grouped_turbot_fish")),
    _wing("xy_wing", 2, {2: 42}),
    _wing("xyz_wing", 2, {3: 44}),
    _loop("unique_rectangle", 45, 4),
    _loop("unique_loop", 46, 6),
    _loop("unique_loop", 47, 8),
    _quad("naked_quad", NAKED),
    _quad("jellyfish", FISH),
    _quad("hidden_quad", HIDDEN),
    _strong_links(3, 54, ("x_chain",) * 3 + ("grouped_x_chain",)),
    _wing("wxyz_wing", 3, {2: 55, 3: 56, 4: 55}),
    OneStepTechnique(56, _grave),
    _strong_links(4, 58, ("x_chain",) * 3 + ("grouped_x_chain",)),
    _wing("vwxyz_wing", 4, {2: 63, 3: 64, 4: 63, 5: 62}),
    _wing("uvwxyz_wing", 5, dict.fromkeys(range(2, 7), 66)),
)


class Chains:
    """Loops and open chains with certain links."""

    def __init__(self, technique: str, strong: int, weak: int, loop: int, chain: int = HIGHEST + 1) -> None:
        self.technique, self.least, self._links = technique, loop, (strong, weak)
        lengths = range(LONGEST_CHAIN + 1)
        self._ratings = np.array([(loop + for_length(2 * n), chain + for_length(2 * n + 2)) for n in lengths])

    def sweep(self, t: LookupTables, board: Array, floor: int, ceiling: int) -> int:
        """Apply the easiest steps up to `ceiling`, and all up to `floor`. Gives the highest rating, or 0."""
        return int(long_chains.sweep(t, board, *self._links, self._ratings, floor, ceiling))


class Nets(NamedTuple):
    """Suppositions that end in a contradiction."""

    technique: str
    kind: int

    @property
    def least(self) -> int:
        return LEAST[self.technique]

    def sizes(self, t: LookupTables, board: Array) -> dict[int, int]:
        """The candidates that can be refuted, each with the number of facts that it takes."""
        trail, grounds = nets.new_trail(), new_grounds()
        masks = enumerate(board[:81].tolist())
        candidates = (16 * cell + digit for cell, mask in masks for digit in range(9) if mask >> digit & 1)
        sizes = {one: nets.suppose(t, board, one, self.kind, trail, grounds) for one in candidates}
        return {candidate: size for candidate, size in sizes.items() if size}

    def sweep(self, t: LookupTables, board: Array, floor: int, ceiling: int) -> int:
        ratings = {one: self.least + for_length(size) for one, size in self.sizes(t, board).items()}
        limit = min(ceiling, max(floor, min(ratings.values(), default=0)))
        refuted = {candidate: rating for candidate, rating in ratings.items() if rating <= limit}
        for candidate in refuted:
            strike(t, board, candidate >> 4, 1 << (candidate & 15))
        return max(refuted.values(), default=0)


CHAINS = (
    Chains("x_chain", IN_UNITS, IN_UNITS, loop=65, chain=66),
    Chains("xy_chain", IN_CELLS, IN_UNITS, loop=65),
    Chains("alternating_chain", ANYWHERE, ANYWHERE, loop=70, chain=70),
)
NETS = (
    Nets("nishio", nets.NISHIO),
    Nets("forcing_chain", nets.STATIC),
    Nets("forcing_net", nets.DYNAMIC),
    Nets("forcing_net_with_patterns", nets.WITH_PATTERNS),
)
