"""`easy` never rebuilds the table. `normal` finds the nearer rebuildings, and `strong` nearly all."""

from spieltisch import Move, Sight
from spieltisch.kits.drafts import Layout, lay_move, pieces_of
from spieltisch.kits.numbered import COLOURS, number_of
from spieltisch.kits.tuples import without
from spieltisch_games.tile_rummy.rebuilding import Rebuilding
from spieltisch_games.tile_rummy.rules import State, against

WORK = {"normal": 2_000, "strong": 80_000}
"""Positions of the search."""


def choose(sight: Sight[State]) -> Move:
    view = sight.view
    layout = view.suggestion()
    if sight.level != "easy":
        layout = _rebuilt(sight, layout) or layout
    return lay_move(_in_place(view.table, layout)) if layout else (view.idle_move,)


def _rebuilt(sight: Sight[State], plain: Layout | None) -> Layout | None:
    view, hand = sight.view, sight.view.hands[sight.seat].cards
    opened = sight.seat in view.opened
    cost = _count if opened else number_of
    rack = without(hand, without(pieces_of(plain or view.table), pieces_of(view.table)))
    search = Rebuilding(view.table if opened else (), hand, sight.rng.sample(COLOURS, 4), cost)
    found = search.search(sum(map(cost, rack)), WORK[sight.level], sight.out_of_time)
    if found is None:
        return None
    layout = found if opened else view.table + found
    return None if against(view, layout) else layout


def _count(tile: str) -> int:
    """More tiles before higher ones."""
    return 20 + (number_of(tile) or 30)


def _in_place(table: Layout, layout: Layout) -> Layout:
    """Each meld near the old one that it is most like, so that people can follow what has changed."""

    def place(meld: tuple[str, ...]) -> int:
        shared = [len(set(meld) & set(old)) - len(old) / 100 for old in table]
        return shared.index(max(shared)) if max(shared, default=0) > 1 else len(table)

    return tuple(sorted(layout, key=place))
