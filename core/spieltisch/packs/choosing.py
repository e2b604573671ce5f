"""Chooses puzzles from the served packs."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec

from spieltisch.api.errors import Refusal
from spieltisch.api.game import Want
from spieltisch.api.options import Options, read_options
from spieltisch.generator import Generator, Puzzle
from spieltisch.packs.envelope import puzzle_id
from spieltisch.packs.starters import load_starter
from spieltisch.store import Transaction
from spieltisch.store.packs import PuzzleRow

MISFITS = 1000
"""A pack is passed over once so many of its puzzles in a row, in random order, did not fit."""


def choose(tx: Transaction, generator: Generator[Any], want: Want, people: Sequence[int]) -> list[Puzzle]:
    """The puzzles for one match, each with its `id`: new to all these people, while there are such.

    A daily puzzle is new to everybody, and never from the starter pack.
    """
    load_starter(tx, generator)
    shelf = _Shelf(tx, generator, want, people)
    offered = shelf.unseen(starter=False) if want.daily else chain(shelf.unseen(), shelf.repeats())
    if (chosen := generator.serve(offered)) is None:
        raise Refusal("no_puzzle", message=f"no served pack has a fitting {want.level} {want.kind} puzzle")
    return chosen


def ids_of(dealt: Sequence[Puzzle]) -> list[str]:
    """A plugin's numbered levels may come without ids."""
    return [puzzle.get("id") or puzzle_id("level", msgspec.json.encode(puzzle).decode()) for puzzle in dealt]


def matches_ahead(
    tx: Transaction, generator: Generator[Any], want: Want, people: Sequence[int], most: int
) -> int:
    """How many matches these people could be dealt without a repeat or a starter puzzle, up to `most`."""
    unseen = _Shelf(tx, generator, want, people).unseen(starter=False)
    return next((count for count in range(most) if generator.serve(unseen) is None), most)


def stock_name(generator: Generator[Any], want: Want) -> str:
    """Each want has a stock pack of its own, named for the options that differ from the defaults."""
    defaults = msgspec.structs.asdict(generator.options_type())
    chosen = msgspec.structs.asdict(read_options(generator.options_type, want.options))
    changed = [f"{name}={str(value).lower()}" for name, value in chosen.items() if value != defaults[name]]
    return ":".join(["stock", want.kind, want.level, *changed])


class _Shelf:
    """The served puzzles that fit one want, each offered once."""

    def __init__(self, tx: Transaction, generator: Generator[Any], want: Want, people: Sequence[int]) -> None:
        self._deals = tx.deals
        self._generator = generator
        self._level = want.level
        self._daily = want.daily
        self._options: Options = read_options(generator.options_type, want.options)
        self._people = people
        self._offered: set[str] = set()
        stock = stock_name(generator, want)
        served = [
            pack
            for pack in tx.packs.every(want.kind)
            if pack.served and (pack.origin != "stock" or pack.name == stock)
        ]
        # The operator's choice comes first, and last the starter pack, whose solutions anyone can look up.
        self._packs = sorted(served, key=lambda pack: {"stock": 1, "starter": 2}.get(pack.origin, 0))

    def unseen(self, *, starter: bool = True) -> Iterator[Puzzle]:
        """A daily puzzle is one that nobody has had, and no other match gets a daily one."""
        # Ids are hashes, so to go round them from a random one is to shuffle without reading the pack.
        start = secrets.token_hex(8)
        for pack in self._packs:
            if starter or pack.origin != "starter":
                # What was made for this very want serves it, whatever its grade: options may outweigh that.
                level = None if pack.origin == "stock" else self._level
                people = None if self._daily else self._people
                yield from self._fitting(self._deals.unseen(pack, level, people, start))

    def repeats(self) -> Iterator[Puzzle]:
        for row in self._deals.repeats(self._packs, self._level, self._people):
            yield from self._fitting([row])

    def _fitting(self, rows: Iterable[PuzzleRow]) -> Iterator[Puzzle]:
        misfits = 0
        for row in rows:
            if row.id in self._offered:
                continue
            puzzle = {"id": row.id, **row.puzzle()}
            if self._generator.fits(puzzle, self._options):
                misfits = 0
                self._offered.add(row.id)
                yield puzzle
            elif (misfits := misfits + 1) == MISFITS:
                return
