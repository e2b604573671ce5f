"""Groups and runs, and what can be laid without rebuilding anything."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from spieltisch import Text
from spieltisch.kits.caching import cached
from spieltisch.kits.drafts import Layout
from spieltisch.kits.melds import Meld, MeldKind, likeliest
from spieltisch.kits.numbered import COLOURS, JOKER, number_of, numbered
from spieltisch.kits.tuples import without

TOP, OPENING = 13, 30
TILES = numbered(TOP, 2) + (JOKER,) * 2
KINDS = (MeldKind("run", 3, TOP, "same"), MeldKind("set", 3, TOP, "different"))

_ROWS = [[f"{colour}{number}" for number in range(1, TOP + 1)] for colour in COLOURS]


def points(tiles: Sequence[str]) -> int:
    """What tiles in the hand cost."""
    return sum(number_of(tile) or 30 for tile in tiles)


@cached
def _kind(tiles: Meld) -> MeldKind:
    return likeliest(KINDS, tiles)


def arrange(tiles: Sequence[str]) -> Meld:
    return _kind(tuple(tiles)).arrange(tiles)


@cached
def fault(meld: Meld) -> Text | None:
    return _kind(meld).fault(meld)


@cached
def worth(meld: Meld) -> int:
    return _kind(meld).worth(meld)


@cached
def _fitting(meld: Meld) -> frozenset[str]:
    real = [tile for tile in meld if tile != JOKER]
    near = [tile for tile in set(TILES) if tile[0] == real[0][0] or number_of(tile) == number_of(real[0])]
    return frozenset(tile for tile in (*near, JOKER) if any(not kind.fault((*meld, tile)) for kind in KINDS))


def plain_lay(table: Layout, hand: Sequence[str], opened: bool) -> Layout | None:
    """The table with melds from the hand and, after the opening, single tiles added. None without any."""
    return _plain_lay(table, tuple(sorted(hand)), opened)


@cached
def _plain_lay(table: Layout, hand: tuple[str, ...], opened: bool) -> Layout | None:
    melds, rack = list(table), hand
    while meld := max(_melds_in(rack), key=lambda meld: (JOKER not in meld, worth(meld)), default=None):
        melds.append(arrange(meld))
        rack = without(rack, meld)
    if not opened:
        return tuple(melds) if sum(map(worth, melds[len(table) :])) >= OPENING else None
    for index, meld in enumerate(melds):
        while fits := _fitting(meld).intersection(rack):
            tile = min(fits, key=lambda tile: (tile == JOKER, tile))
            meld = melds[index] = arrange((*meld, tile))
            rack = without(rack, [tile])
    return tuple(melds) if len(rack) < len(hand) else None


def _melds_in(rack: Sequence[str]) -> Iterator[Meld]:
    held = set(rack)
    for same_number in zip(*_ROWS, strict=True):
        group = tuple(tile for tile in same_number if tile in held)
        if len(group) >= 3 or (len(group) == 2 and JOKER in held):
            yield group if len(group) >= 3 else (*group, JOKER)
    for row in _ROWS:
        run: list[str] = []
        for tile in (*row, ""):
            if tile not in held and len(run) >= 3:
                yield tuple(run)
            run = [*run, tile] if tile in held else []
        if JOKER in held:
            pairs = combinations([tile for tile in row if tile in held], 2)
            yield from ((low, high, JOKER) for low, high in pairs if number_of(high) - number_of(low) <= 2)
