"""Aims by what the shots so far have shown."""

import random
from collections import Counter
from collections.abc import Sequence

from spieltisch.kits.cells import EMPTY
from spieltisch.kits.grid import STRAIGHT
from spieltisch_games.sea_battle.fleet import GRID, berths, waters
from spieltisch_games.sea_battle.rules import HIT, WATER, Sea


def aim(sea: Sea, afloat: Sequence[int], level: str, rng: random.Random) -> str:
    """`easy` tries around a hit. `normal` shoots only where a ship fits, and `strong` where most do."""
    wrecks = {cell for ship in sea.sunk for cell in ship.cells}
    wounds = {cell for cell, mark in enumerate(sea.marks) if mark == HIT} - wrecks
    beside = {near for cell in wounds for near in GRID.neighbours(cell, STRAIGHT)}
    cells = [cell for cell in sorted(beside) or GRID.cells if sea.marks[cell] == EMPTY]
    if level != "easy":
        fits = _fits(sea, afloat, wounds, wrecks)
        # With some slack, so that no fleet can be laid out against a known order of shots.
        least = 0.9 * max(fits[cell] for cell in cells) if level == "strong" else 1
        cells = [cell for cell in cells if fits[cell] >= least]
    if level == "normal" and not wounds:
        cells = [cell for cell in cells if sum(GRID.xy(cell)) % 2] or cells
    return GRID.names[rng.choice(cells)]


def _fits(sea: Sea, afloat: Sequence[int], wounds: set[int], wrecks: set[int]) -> Counter[int]:
    """For each cell: in how many ways a ship can lie on it. With wounds, it must explain some of them."""
    barred = wrecks | {cell for cell, mark in enumerate(sea.marks) if mark == WATER}
    fits = Counter[int]()
    for length in afloat:
        for ship in berths(length):
            touched = wounds & waters(ship)
            if (
                barred.isdisjoint(ship.cells)
                and bool(touched) == bool(wounds)
                and touched.issubset(ship.cells)
            ):
                fits.update(ship.cells)
    return fits
